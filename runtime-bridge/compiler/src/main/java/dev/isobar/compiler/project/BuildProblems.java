package dev.isobar.compiler.project;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.util.List;

/** Faults that only a build can find, each with its place. */
public final class BuildProblems extends IOException {
    private final transient List<Problem> problems;

    private BuildProblems(List<Problem> problems) {
        super(problems.stream().map(Problem::sentence).collect(joining("\n")));
        this.problems = problems;
    }

    public static void throwIfAny(List<Problem> problems) throws BuildProblems {
        if (problems.stream().anyMatch(Problem::isError)) {
            throw new BuildProblems(problems);
        }
    }

    public List<Problem> problems() {
        return problems;
    }
}
