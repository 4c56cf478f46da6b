package dev.isobar.cluster.vitals;

import java.util.List;
import java.util.Optional;

/**
 * How far a component that Isobar hosts has got, over all its tasks.
 *
 * @param splits a source's partitions or files, by name; empty where it cannot tell its lag
 * @param state present for a step that remembers
 * @param sink present for a sink
 * @param poison what a record that fails at each replay raises, while it is still being replayed
 * @param outage why a source cannot read, once that has lasted
 */
public record ComponentProgress(
        List<SplitLag> splits,
        Optional<StateVitals> state,
        Optional<SinkVitals> sink,
        Optional<String> poison,
        Optional<String> outage) {
    /** For a component that is no source, or one that can read. */
    public ComponentProgress(
            List<SplitLag> splits, Optional<StateVitals> state, Optional<SinkVitals> sink, Optional<String> poison) {
        this(splits, state, sink, poison, Optional.empty());
    }

    public static final ComponentProgress NONE =
            new ComponentProgress(List.of(), Optional.empty(), Optional.empty(), Optional.empty());
}
