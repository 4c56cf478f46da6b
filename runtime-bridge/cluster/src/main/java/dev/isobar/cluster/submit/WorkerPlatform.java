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
     * @param logged the oldest Java that running workers have logged
     */
    public static WorkerPlatform of(Optional<StormVersion> storm, int stated, OptionalInt logged) {
        int required = storm.map(StormVersion::leastJava).orElse(0);
        if (stated > Compatibility.LEAST_JAVA && stated >= required) {
            return new WorkerPlatform(storm, stated, Basis.STATED);
        }
        if (logged.isPresent() && logged.getAsInt() >= required) {
            return new WorkerPlatform(storm, logged.getAsInt(), Basis.LOGGED);
        }
        return required >= Compatibility.LEAST_JAVA
                ? new WorkerPlatform(storm, required, Basis.REQUIRED)
                : new WorkerPlatform(storm, Compatibility.LEAST_JAVA, Basis.ASSUMED);
    }

    /** A sentence for the user: the workers' Java, and how it is known. */
    public String describeJava() {
        String release = storm.map(known -> "Storm " + known).orElse("This Storm");
        return switch (basis) {
            case STATED -> "The workers have Java %d, as the profile says.".formatted(java);
            case LOGGED -> "The workers have Java %d, as their logs say.".formatted(java);
            case REQUIRED -> "The workers have Java %d or later, which %s needs.".formatted(java, release);
            case ASSUMED ->
                "%s also runs on a Java older than %d, which drawn topologies need. Isobar assumes that the workers have %d."
                        .formatted(release, java, java);
        };
    }
}
