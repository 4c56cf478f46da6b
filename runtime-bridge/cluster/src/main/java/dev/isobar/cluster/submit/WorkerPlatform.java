package dev.isobar.cluster.submit;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a cluster's workers run on, and so what a jar for them may be compiled for.
 *
 * @param storm empty if Nimbus gives no version that can be read
 * @param java the newest Java release whose classes the workers can be expected to load
 */
public record WorkerPlatform(Optional<StormVersion> storm, int java, Basis basis) {

    /** How the workers' Java is known. Storm itself does not report it. */
    public enum Basis {
        /** The profile states it, or the workers run on this JVM's own Java. */
        STATED,
        /** Running workers have logged it. */
        LOGGED,
        /** This Storm does not start on an older one. */
        REQUIRED,
        /** This Storm also runs on an older one, and nothing says which the workers have. */
        ASSUMED
    }

    /**
     * Weighs what is known of the workers' Java.
     *
     * @param stated what the profile says. {@link Compatibility#LEAST_JAVA} is what it says when nobody chose
     * @param logged the oldest Java that some running workers have logged. It cannot show that all have a newer one
     */
    public static WorkerPlatform of(Optional<StormVersion> storm, int stated, OptionalInt logged) {
        int required = storm.map(StormVersion::leastJava).orElse(0);
        if (stated > Compatibility.LEAST_JAVA && stated >= required) {
            return new WorkerPlatform(storm, stated, Basis.STATED);
        }
        if (required >= Compatibility.LEAST_JAVA) {
            return new WorkerPlatform(storm, required, Basis.REQUIRED);
        }
        return logged.isPresent()
                ? new WorkerPlatform(storm, Math.min(logged.getAsInt(), Compatibility.LEAST_JAVA), Basis.LOGGED)
                : new WorkerPlatform(storm, Compatibility.LEAST_JAVA, Basis.ASSUMED);
    }

    /** Whether the workers lack, or may lack, the Java that drawn topologies and the probe need. */
    public boolean mayLackLeastJava() {
        return basis == Basis.ASSUMED || java < Compatibility.LEAST_JAVA;
    }

    /** A sentence for the user: the workers' Java, and how it is known. */
    public String describeJava() {
        String release = storm.map(known -> "Storm " + known).orElse("this Storm");
        return switch (basis) {
            case STATED -> "The workers have Java %d, as the profile says.".formatted(java);
            case LOGGED ->
                java < Compatibility.LEAST_JAVA
                        ? "A worker's log shows Java %d. Drawn topologies and the probe need %d: start the supervisors on that or a later Java."
                                .formatted(java, Compatibility.LEAST_JAVA)
                        : "The workers' logs show Java %d or later.".formatted(java);
            case REQUIRED -> "The workers have Java %d or later, which %s needs.".formatted(java, release);
            case ASSUMED ->
                "Drawn topologies and the probe need Java %d, and %s may be running on an older one. No worker's log says which, so Isobar assumes %d."
                        .formatted(java, release, java);
        };
    }
}
