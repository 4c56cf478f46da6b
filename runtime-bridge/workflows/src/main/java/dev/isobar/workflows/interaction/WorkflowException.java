package dev.isobar.workflows.interaction;

import dev.isobar.compiler.project.BuildProblems;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workflow that could not be carried out, with a message for the user. */
public class WorkflowException extends Exception {
    public WorkflowException(String message) {
        this(message, null);
    }

    public WorkflowException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /**
     * Wraps a failure, or throws {@link InterruptedException} if the thread was interrupted, since I/O reports an
     * interrupt as an ordinary failure.
     */
    public static WorkflowException unlessCancelled(Exception failure) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return failure instanceof BuildProblems found
                ? new HasProblems(found.problems())
                : new WorkflowException(String.valueOf(failure.getMessage()), failure);
    }

    /** The drawing has checkpoints, and the cluster's workers would have nowhere to keep them. Nothing was built. */
    public static final class LacksStore extends WorkflowException {
        public LacksStore(String topology, String cluster) {
            super(
                    ("\"%s\" needs a state store on %s: a place that every worker reaches, for the checkpoints that keep its results exact."
                                    + " Neither its drawing nor the profile names one, and none of its sinks can lend one.")
                            .formatted(topology, cluster));
        }
    }

    /** The drawing uses a secret that has no value for the cluster. Nothing was built. */
    public static final class LacksSecret extends WorkflowException {
        private final String name;

        public LacksSecret(String name, String message) {
            super(message);
            this.name = name;
        }

        public String name() {
            return name;
        }
    }

    /** A change that lets a workflow go ahead. Only a front applies it, once the user has agreed. It blocks. */
    public interface Remedy {
        void apply() throws IOException, InterruptedException;
    }

    /** A card's database needs a JDBC driver that the project lacks. Nothing was started. */
    public static final class LacksDriver extends WorkflowException {
        private final String library;
        private final transient Remedy remedy;

        public LacksDriver(String message, String library, Remedy remedy) {
            super(message);
            this.library = library;
            this.remedy = remedy;
        }

        /** As {@code group:artifact:version}. */
        public String library() {
            return library;
        }

        /** Fetches the library, and lists it in the project's pom. */
        public Remedy remedy() {
            return remedy;
        }
    }

    /** A sink's table has no column for some of its fields. Nothing was started. */
    public static final class LacksColumns extends WorkflowException {
        private final transient List<String> statements;
        private final transient Remedy remedy;

        public LacksColumns(String message, List<String> statements, Remedy remedy) {
            super(message);
            this.statements = statements;
            this.remedy = remedy;
        }

        /** The SQL that adds the columns. */
        public List<String> statements() {
            return statements;
        }

        /** Runs the statements. */
        public Remedy remedy() {
            return remedy;
        }
    }

    /**
     * A sandbox run would write to another machine, which the user has yet to allow. Nothing was built or contacted.
     */
    public static final class WritesElsewhere extends WorkflowException {
        private final transient Path project;
        private final transient List<String> targets;

        public WritesElsewhere(Path project, List<String> targets) {
            super("This run would write outside this machine, to:\n" + String.join("\n", targets));
            this.project = project;
            this.targets = targets;
        }

        public Path project() {
            return project;
        }

        public List<String> targets() {
            return targets;
        }
    }

    /** The drawing has errors. Nothing was built, and nothing was stopped. */
    public static final class HasProblems extends WorkflowException {
        private final transient List<Problem> problems;

        public HasProblems(List<Problem> problems) {
            super("The topology has problems that stop a run");
            this.problems = problems;
        }

        /** The errors and the warnings. */
        public List<Problem> problems() {
            return problems;
        }
    }
}
