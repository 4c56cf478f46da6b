package dev.isobar.cluster.compiled;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.submit.Submission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A topology as it was submitted, whoever wrote it.
 *
 * @param parts by id, without Storm's own components
 * @param config its own settings, each as JSON
 * @param extras what else it has, in words, such as worker hooks
 */
public record CompiledTopology(
        Map<String, Part> parts, List<Subscription> subscriptions, Map<String, String> config, List<String> extras) {
    /**
     * A spout or bolt.
     *
     * @param config its own settings but for its tasks, each as JSON
     */
    public record Part(
            String id,
            ComponentKind kind,
            int executors,
            int tasks,
            List<Output> outputs,
            Optional<Implementation> implementation,
            Map<String, String> config) {}

    /** A stream that a component declares. Storm UI does not give its fields. */
    public record Output(String stream, List<String> fields, boolean direct) {}

    /**
     * A wire.
     *
     * @param custom the code of a custom grouping
     * @param partialKey the fields of Storm's partial key grouping, which it counts among the custom ones
     */
    public record Subscription(WireReading wire, Optional<Implementation> custom, List<String> partialKey) {
        public String label() {
            return partialKey.isEmpty()
                    ? wire.grouping().label()
                            + custom.map(code -> ": " + code.simpleName()).orElse("")
                    : "partial-key: " + String.join(", ", partialKey);
        }
    }

    /** What a reading alone can tell: no classes, no fields, and no config, since a reading mixes in the cluster's. */
    public static CompiledTopology of(TopologyReading reading) {
        Map<String, Part> parts = new TreeMap<>();
        for (ComponentReading component : reading.components()) {
            List<Output> outputs = Stream.concat(
                            component.outputs().keySet().stream(),
                            reading.wires().stream()
                                    .filter(wire -> wire.from().component().equals(component.id()))
                                    .map(wire -> wire.from().stream()))
                    .distinct()
                    .map(stream -> new Output(stream, List.of(), false))
                    .toList();
            parts.put(
                    component.id(),
                    new Part(
                            component.id(),
                            component.kind(),
                            component.executors(),
                            component.tasks(),
                            outputs,
                            Optional.empty(),
                            Map.of()));
        }
        return new CompiledTopology(
                parts,
                reading.wires().stream()
                        .map(wire -> new Subscription(wire, Optional.empty(), List.of()))
                        .toList(),
                Map.of(),
                List.of());
    }

    public static CompiledTopology of(Submission submission) throws ClusterException {
        return ThriftTopologyReader.read(submission);
    }

    /** A copy with the current numbers of executors and tasks, which a rebalance can change. */
    public CompiledTopology sizedAs(TopologyReading reading) {
        Map<String, Part> sized = new TreeMap<>(parts);
        sized.replaceAll((id, part) -> reading.component(id)
                .map(live -> new Part(
                        id,
                        part.kind(),
                        live.executors(),
                        live.tasks(),
                        part.outputs(),
                        part.implementation(),
                        part.config()))
                .orElse(part));
        return new CompiledTopology(sized, subscriptions, config, extras);
    }
}
