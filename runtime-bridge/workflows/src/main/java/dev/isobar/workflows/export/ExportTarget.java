package dev.isobar.workflows.export;

import dev.isobar.cluster.submit.Compatibility;
import dev.isobar.cluster.submit.StormVersion;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.flux.FluxRelease;
import dev.isobar.compiler.project.WorkerJava;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The Storm that an export is for, and the Java of its workers. */
public final class ExportTarget {
    /** Submits go further back, but an export's own build and Flux's worker hooks are not tried there. */
    private static final StormVersion OLDEST_STORM = new StormVersion(2, 6, 0);

    private static final int NEWEST_JAVA = 99;

    private final String storm;
    private final StormVersion version;
    private final int java;

    private ExportTarget(String storm, StormVersion version, int java) {
        this.storm = storm;
        this.version = version;
        this.java = java;
    }

    /** The sandbox's Storm, on the oldest Java that it takes. */
    public static ExportTarget usual() {
        return of(TopologyCompiler.stormVersion(), OptionalInt.empty());
    }

    /** Versions to offer: the sandbox's, and a release of each series. Any other can be named too. */
    public static List<String> suggestions() {
        return Stream.of(TopologyCompiler.stormVersion(), "3.1.0", "3.0.0", "2.8.9", "2.7.1", "2.6.4")
                .distinct()
                .toList();
    }

    /**
     * Throws an {@link IllegalArgumentException} whose message is for the user.
     *
     * @param storm as Maven names the release
     * @param java empty for the oldest that this Storm and a drawing run on
     */
    public static ExportTarget of(String storm, OptionalInt java) {
        String name = storm.strip();
        StormVersion version = StormVersion.parse(name)
                .filter(unused -> name.matches("\\d+\\.\\d+\\.\\d+([-.][\\w.-]{1,60})?"))
                .orElseThrow(() -> new IllegalArgumentException(
                        "Give Storm's version in full, such as 3.1.0 or 2.8.3, not \"" + name + "\"."));
        if (version.compareTo(OLDEST_STORM) < 0) {
            throw new IllegalArgumentException(
                    "Isobar exports for Storm " + OLDEST_STORM + " and later, not for " + name + ".");
        }
        int least = Math.max(Compatibility.LEAST_JAVA, version.leastJava());
        int release = java.orElse(least);
        if (release < least || release > NEWEST_JAVA) {
            throw new IllegalArgumentException("An export for Storm %s needs workers on Java %d or later, not %d."
                    .formatted(name, least, release));
        }
        return new ExportTarget(name, version, release);
    }

    public String storm() {
        return storm;
    }

    WorkerJava workerJava() {
        return new WorkerJava(
                java,
                "The export is for " + this
                        + ". If the workers have a newer Java, choose that, or their version of Storm.");
    }

    FluxRelease flux() {
        return new FluxRelease(storm, version.isAtLeast(3, 0));
    }

    @Override
    public String toString() {
        return "Storm " + storm + " on Java " + java;
    }
}
