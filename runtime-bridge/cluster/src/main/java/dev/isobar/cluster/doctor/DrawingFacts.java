package dev.isobar.cluster.doctor;

import java.util.Map;
import java.util.OptionalDouble;

/** What a topology's drawing says about its components that metrics cannot show. */
public record DrawingFacts(Map<String, ComponentFacts> parts) {
    /** For a topology that Isobar did not build. */
    public static final DrawingFacts UNKNOWN = new DrawingFacts(Map.of());

    /** Where a bolt does its work. */
    public enum Work {
        /** In {@code execute}, which Storm times. */
        INLINE,
        /** On a thread of each task's own, one tuple at a time. */
        QUEUED,
        /** On a thread of each task's own, in batches of all waiting tuples. */
        BATCHED
    }

    /**
     * One component.
     *
     * @param single whether it can have only one executor
     * @param offered the tuples per second that a spout is set to emit
     */
    public record ComponentFacts(Work work, boolean single, OptionalDouble offered) {
        /** With a measured rate, where none is set. */
        ComponentFacts orOffered(OptionalDouble measured) {
            return offered.isPresent() ? this : new ComponentFacts(work, single, measured);
        }

        ComponentFacts withoutOffer() {
            return new ComponentFacts(work, single, OptionalDouble.empty());
        }
    }

    public DrawingFacts {
        parts = Map.copyOf(parts);
    }

    ComponentFacts part(String id) {
        return parts.getOrDefault(id, new ComponentFacts(Work.INLINE, false, OptionalDouble.empty()));
    }
}
