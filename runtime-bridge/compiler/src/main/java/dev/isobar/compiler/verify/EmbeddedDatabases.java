package dev.isobar.compiler.verify;

import dev.isobar.model.Settings;
import dev.isobar.model.catalog.connectors.SqlConnector;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds an embedded database that more than one worker could open. The second would wait for ever. */
final class EmbeddedDatabases {
    private EmbeddedDatabases() {}

    static List<Problem> problems(CheckedTopology checked) {
        if (checked.config().get(Settings.Setting.WORKERS) == 1) {
            return List.of();
        }
        Map<Path, Integer> executors = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (CheckedComponent card : checked.components().values()) {
            if (card.type() instanceof SqlConnector && !checked.isFaulty(card, SqlConnector.DATABASE)) {
                SqlConnector.embeddedFile(card.values())
                        .filter(file -> executors.merge(
                                        Path.of(file).normalize(),
                                        card.component().executors(),
                                        Integer::sum)
                                > 1)
                        .ifPresent(
                                file -> problems.add(
                                        Problem.error(
                                                card.at(SqlConnector.DATABASE),
                                                "Only one worker can open an embedded database, and several executors use this one. Use 1 worker, or a database server")));
            }
        }
        return problems;
    }
}
