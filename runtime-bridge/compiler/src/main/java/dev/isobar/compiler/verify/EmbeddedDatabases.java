package dev.isobar.compiler.verify;

import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ExternalService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reports an embedded database that more than one worker could open. The second worker would wait forever for the
 * file's lock.
 */
public final class EmbeddedDatabases {
    private EmbeddedDatabases() {}

    static List<Problem> problems(CheckedTopology checked) {
        return checked.config().get(Settings.Setting.WORKERS) == 1
                ? List.of()
                : shared(checked, "Use 1 worker, or a database server");
    }

    /** The problems that there are if the executors may be in several workers, each ending in the advice. */
    public static List<Problem> shared(CheckedTopology checked, String advice) {
        Map<Path, Integer> executors = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (CheckedComponent card : checked.components().values()) {
            ExternalService service = card.type().service().orElse(null);
            if (service != null && !checked.isFaulty(card, service.address())) {
                Optional<Path> file =
                        service.embeddedFile(card.values()).map(Path::of).map(Path::normalize);
                if (file.isPresent()
                        && executors.merge(file.get(), card.component().executors(), Integer::sum) > 1) {
                    problems.add(Problem.error(
                            card.at(service.address()),
                            "Only one worker can open an embedded database, and several executors use this one. "
                                    + advice));
                }
            }
        }
        return problems;
    }
}
