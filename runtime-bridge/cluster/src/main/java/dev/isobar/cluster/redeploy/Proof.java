package dev.isobar.cluster.redeploy;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a build has shown of itself since it was submitted.
 *
 * @param sentence what was seen. It can quote an error, and so a record
 * @param fault present if it failed
 * @param records how many its spouts were seen to complete
 * @param bundled whether {@code records} is a count of tuples, among them bundles of records
 * @param proved for how long it was seen to run well after its first record
 */
public record Proof(
        Result result, String sentence, Optional<Fault> fault, long records, boolean bundled, Duration proved) {
    /** Twice Storm's stock message timeout, so that tuples which are never acked have time to fail. */
    public static final Duration USUAL_TIME = Duration.ofMinutes(1);

    /** Of a build that nobody watched. */
    public static final Proof NONE = new Proof(Result.SUBMITTED, "", Optional.empty(), 0, false, Duration.ZERO);

    /** How far the build got. */
    public enum Result {
        /** Nimbus has it, and no more was asked. */
        SUBMITTED,
        /** Its workers have stayed up, and no more was asked. */
        STARTED,
        PROVEN,
        /** Nothing shows that it works, and nothing that it is to blame. */
        UNPROVEN,
        FAILED;

        public boolean isSuccess() {
            return this != UNPROVEN && this != FAILED;
        }
    }

    /**
     * Why a build failed. It quotes nothing, so it may be stored.
     *
     * @param cause a word for scripts, such as {@code tuples-failing}
     */
    public record Fault(String cause, Optional<String> component) {
        static final Fault REFUSED = new Fault("not-submitted", Optional.empty());
        static final Fault FAILING = new Fault("tuples-failing", Optional.empty());
        static final Fault NEVER_STARTED = new Fault("never-started", Optional.empty());

        static Fault of(Verdict verdict) {
            return new Fault(verdict.cause().name().toLowerCase(Locale.ROOT).replace('_', '-'), verdict.component());
        }

        static Fault crash(Optional<String> component) {
            return new Fault("crashed", component);
        }

        static Fault rejecting(String component) {
            return new Fault("records-rejected", Optional.of(component));
        }

        /** Why the build before it failed, if a run with this config was put back in that one's place. */
        public static Optional<Fault> recordedIn(TopologyConfig config) {
            return config.get(ConfigKeys.FAILED_BUILD_CAUSE)
                    .map(cause -> new Fault(cause, config.get(ConfigKeys.FAILED_BUILD_COMPONENT)));
        }

        Submission recordIn(Submission restored) {
            Map<String, String> settings = new HashMap<>(Map.of(ConfigKeys.FAILED_BUILD_CAUSE, cause));
            component.ifPresent(id -> settings.put(ConfigKeys.FAILED_BUILD_COMPONENT, id));
            return restored.withConfig(Set.of(), settings);
        }

        /** Such as {@code tuples failing in enrich}. */
        public String phrase() {
            return cause.replace('-', ' ') + component.map(id -> " in " + id).orElse("");
        }
    }

    public static Proof unproven(String sentence) {
        return new Proof(Result.UNPROVEN, sentence, Optional.empty(), 0, false, Duration.ZERO);
    }

    static Proof notSubmitted(String sentence) {
        return new Proof(Result.FAILED, sentence, Optional.of(Fault.REFUSED), 0, false, Duration.ZERO);
    }
}
