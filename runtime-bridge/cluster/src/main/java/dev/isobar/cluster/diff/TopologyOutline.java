package dev.isobar.cluster.diff;

import java.util.Map;

/**
 * One side of a {@link TopologyDiff}, as text that can be compared with the other side's. An empty text counts as absent.
 *
 * @param components by id, each with its facts by name, such as {@code executors}
 * @param wires each with its grouping
 * @param <W> what identifies a wire
 */
public record TopologyOutline<W>(
        Map<String, Map<String, String>> components, Map<W, String> wires, Map<String, String> config) {}
