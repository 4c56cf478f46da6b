package dev.isobar.cluster.health;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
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

        /** Whether it has been seen to work. */
        public boolean isFine() {
            return this == HEALTHY || this == IDLE;
        }
    }

    /** What decides the verdict. Of several that hold, the first is given, since it is nearest to the root. History stores the names. */
    public enum Cause {
        NO_SLOT(State.FAILING, "No worker is assigned"),
        CRASH_LOOP(State.FAILING, "A worker keeps dying"),
        WORKER_DOWN(State.FAILING, "A worker has died"),
        POISON_RECORD(State.FAILING, "A record fails at each replay"),
        SINK_STALLED(State.FAILING, "A sink is stalled"),
        STATE_FULL(State.FAILING, "The state is full"),
        TUPLES_FAILING(State.FAILING, "Tuples are failing"),
        /** Records are in flight, and none is acked. */
        NO_ACKS(State.FAILING, "No record is acked"),
        WATERMARK_HELD(State.FAILING, "The watermark is held"),
        /** A partition or file has records, and its acked position stands still. */
        SPLIT_STUCK(State.FAILING, "A split is stuck"),
        SOURCE_DOWN(State.FAILING, "A source cannot read"),
        LAG_GROWING(State.DEGRADED, "The lag is growing"),
        CLUSTER_UNREACHABLE(State.UNKNOWN, "The cluster does not answer"),
        PROBE_UNHEARD(State.UNKNOWN, "Isobar cannot hear the probe"),
        /** The newest numbers are too old to judge by. */
        STALE(State.UNKNOWN, "The numbers are too old"),
        /** The watch is too young to have compared two reports, or to know whether a symptom lasts. */
        NO_EVIDENCE_YET(State.UNKNOWN, "It is too early to tell"),
        STARTING(State.STARTING, "It is starting"),
        DEACTIVATED(State.PAUSED, "It is deactivated"),
        REBALANCING(State.PAUSED, "It is rebalancing"),
        KILLED(State.PAUSED, "It has been killed"),
        FINISHED(State.IDLE, "All input is done"),
        NO_INPUT(State.IDLE, "No record comes in"),
        PROGRESSING(State.HEALTHY, "Records get through");

        private final State state;
        private final String summary;

        Cause(State state, String summary) {
            this.state = state;
            this.summary = summary;
        }

        /** A few words with no full stop, which quote nothing of the topology. */
        public String summary() {
            return summary;
        }

        public State state() {
            return state;
        }

        /** Its name in the {@code health} field of JSON and CSV, which had its own words for some causes first. */
        public String healthName() {
            return switch (this) {
                case NO_SLOT -> "UNSCHEDULED";
                case WORKER_DOWN -> "RESTARTING";
                case PROGRESSING, NO_INPUT, FINISHED -> "RUNNING";
                default -> name();
            };
        }

        /** Whether a worker is missing, has died or keeps dying. */
        public boolean isOfWorkers() {
            return this == NO_SLOT || this == CRASH_LOOP || this == WORKER_DOWN;
        }

        /** Whether something merely stands still, as it also does while a worker starts. */
        boolean isStandstill() {
            return this == SINK_STALLED || this == NO_ACKS || this == WATERMARK_HELD || this == SPLIT_STUCK;
        }
    }

    /** A verdict that blames no component. */
    public static Verdict of(Cause cause, String reason) {
        return new Verdict(cause, Optional.empty(), reason);
    }

    /** The verdict on a topology that could not be read. */
    public static Verdict of(ClusterException failure) {
        return failure instanceof NoSuchTopologyException
                ? of(Cause.KILLED, "The cluster no longer has this topology.")
                : of(Cause.CLUSTER_UNREACHABLE, String.valueOf(failure.getMessage()));
    }

    public State state() {
        return cause.state();
    }

    /** Whether more reports may settle it. Where the probe is never heard, Storm's second report does. */
    public boolean isOpen() {
        return cause == Cause.STARTING || (state() == State.UNKNOWN && cause != Cause.CLUSTER_UNREACHABLE);
    }
}
