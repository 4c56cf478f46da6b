package dev.isobar.compiler.project;

import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.script.ScriptTools;
import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.own.ScriptType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The script cards of one drawing whose properties have no errors. */
record ScriptCards(ProjectLayout project, List<CheckedComponent> cards, ScriptTools tools) {
    /** On another cluster the interpreter matters only on the workers, which Isobar cannot see. */
    List<Problem> missing(WorkerLocation workers) {
        List<Problem> problems = new ArrayList<>();
        for (CheckedComponent card : cards) {
            String program = ScriptType.interpreter(card.values()).get(0).text();
            if (!exists(card)) {
                problems.add(Problem.error(
                        card.at(ScriptType.SCRIPT), "There is no file multilang/resources/" + script(card)));
            }
            if (tools.find(program).isEmpty() && !program.startsWith("./")) {
                Place place = card.at(ScriptType.INTERPRETER);
                String here = ", which is not on the PATH. Install it, or name another interpreter";
                String elsewhere = " on every worker's machine. This one has none";
                problems.add(
                        workers == WorkerLocation.HERE
                                ? Problem.error(place, "It needs " + program + here)
                                : Problem.warning(place, "It needs " + program + elsewhere));
            }
        }
        return problems;
    }

    /**
     * The scripts that a local tool can check. One with a custom interpreter is skipped, since it may use another
     * version of its language.
     */
    List<String> checkable() {
        return cards.stream()
                .filter(this::exists)
                .filter(card -> ScriptLanguage.of(script(card))
                        .filter(language -> language == ScriptLanguage.CSHARP
                                || card.values().get(ScriptType.INTERPRETER).isEmpty())
                        .isPresent())
                .map(ScriptCards::script)
                .distinct()
                .toList();
    }

    /** Leaves compiled C# under {@code output}. */
    List<Problem> check(Map<Path, String> generated, Path output) throws IOException, InterruptedException {
        Set<Problem> problems = new LinkedHashSet<>();
        for (String script : checkable()) {
            problems.addAll(tools.check(project.scripts(), script, generated, output));
        }
        return List.copyOf(problems);
    }

    private boolean exists(CheckedComponent card) {
        return new File(project.scripts().toFile(), script(card)).isFile();
    }

    private static String script(CheckedComponent card) {
        return card.values().text(ScriptType.SCRIPT);
    }
}
