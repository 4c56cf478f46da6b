package dev.isobar.cluster.health;

import java.util.Optional;

/**
 * Whether results are coming out of a topology, and why not.
 *
 * @param component the spout or bolt that the cause lies in, if it lies in one
 * @param reason one sentence, with the numbers or the error that show the cause. It can quote a tuple
 */
public record Verdict(Cause cause, Optional<String> component, String reason) {
    /** How bad it is, the worst first. */
    public enum State {
        FAILING("Failing"),
        DEGRADED("Degraded"),
        /** Neither healthy nor dead: there is no current evidence. */
        UNKNOWN("Cannot see"),
        STARTING("Starting"),
        /** Deactivated, rebalancing or killed, as somebody asked. */
        PAUSED("Paused"),
        /** Alive, with nothing to do. */
        IDLE("Idle"),
        HEALTHY("Healthy");

        private final String label;

        State(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** Whether somebody should look at the topology. */
        public boolean isTrouble() {
            return this == FAILING || this == DEGRADED;
        }
    }

    /** What decides the verdict. Of several that hold, the first is given, since it is nearest to the root. */
    public enum Cause {
        NO_SLOT(State.FAILING),
        CRASH_LOOP(State.FAILING),
        WORKER_DOWN(State.FAILING),
        POISON_RECORD(State.FAILING),
        SINK_STALLED(State.FAILING),
        STATE_FULL(State.FAILING),
        TUPLES_FAILING(State.FAILING),
        /** Records are in flight, and none is acked. */
        NO_ACKS(State.FAILING),
        WATERMARK_HELD(State.FAILING),
        LAG_GROWING(State.DEGRADED),
        CLUSTER_UNREACHABLE(State.UNKNOWN),
        PROBE_UNHEARD(State.UNKNOWN),
        /** The newest numbers are too old to judge by. */
        STALE(State.UNKNOWN),
        STARTING(State.STARTING),
        DEACTIVATED(State.PAUSED),
        REBALANCING(State.PAUSED),
        KILLED(State.PAUSED),
        FINISHED(State.IDLE),
        NO_INPUT(State.IDLE),
        PROGRESSING(State.HEALTHY);

        private final State state;

        Cause(State state) {
            this.state = state;
        }

        public State state() {
            return state;
        }
    }

    /** A verdict that blames no component. */
    public static Verdict of(Cause cause, String reason) {
        return new Verdict(cause, Optional.empty(), reason);
    }

    public State state() {
        return cause.state();
    }
}
