package dev.isobar.compiler.project;

import dev.isobar.compiler.classes.Construction;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.model.check.Problem;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The result of analyzing a drawing's own code without running it.
 *
 * @param constructions by the id of each Java card that fits its class
 */
public record Inspection(List<Problem> problems, Map<String, Construction> constructions, Libraries libraries) {
    public static final Inspection NONE = new Inspection(List.of(), Map.of(), Libraries.NONE);

    static Inspection of(Problem problem) {
        return NONE.plus(List.of(problem));
    }

    Inspection plus(List<Problem> more) {
        return new Inspection(Stream.concat(problems.stream(), more.stream()).toList(), constructions, libraries);
    }
}
