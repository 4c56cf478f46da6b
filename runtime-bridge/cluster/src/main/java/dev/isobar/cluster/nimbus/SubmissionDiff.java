package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.diff.TopologyDiff;
import dev.isobar.cluster.diff.TopologyOutline;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.cluster.submit.SubmissionChange.Area;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.utils.Utils;

/** Outlines two submissions of a topology for a {@link TopologyDiff}, and words the result. */
public final class SubmissionDiff {
    private static final int LONGEST_VALUE = 80;

    private static final String OBJECT = "object";

    /** A submission in terms of its steps, each of which has the size and the object of its bolt. */
    private record Drawn(StormTopology topology, ThriftStructure structure, Chains chains, RegroupedWires regrouped) {
        static Drawn of(Submission submission) throws ClusterException {
            StormTopology topology = ThriftStructure.topologyOf(submission);
            TopologyConfig config = new TopologyConfig(ThriftStructure.config(submission.configJson()));
            return new Drawn(topology, ThriftStructure.of(topology), Chains.of(config), RegroupedWires.of(config));
        }

        TopologyOutline<String> outline(Map<String, String> config) {
            Map<String, Map<String, String>> components = new HashMap<>();
            structure.components().forEach((host, part) -> {
                Map<String, String> facts = new LinkedHashMap<>();
                facts.put("executors", String.valueOf(part.executors()));
                facts.put("tasks", String.valueOf(part.tasks()));
                Optional<UUID> checksum =
                        object(host).map(Utils::thriftSerialize).map(UUID::nameUUIDFromBytes);
                facts.put(OBJECT, checksum.map(UUID::toString).orElse(""));
                components.put(host, facts);
                chains.chain(host).forEach(step -> components.put(step, facts));
            });
            return new TopologyOutline<>(components, groupings(this), config);
        }

        private Optional<ComponentObject> object(String host) {
            return Optional.ofNullable(topology.get_spouts().get(host))
                    .map(spout -> spout.get_spout_object())
                    .or(() ->
                            Optional.ofNullable(topology.get_bolts().get(host)).map(bolt -> bolt.get_bolt_object()));
        }
    }

    private SubmissionDiff() {}

    /**
     * Components, then wires, the config and the jar.
     *
     * @param inEffect the running topology's config. A setting that equals the cluster's is only known from there.
     */
    public static List<SubmissionChange> between(Submission before, TopologyConfig inEffect, Submission after)
            throws ClusterException {
        Drawn old = Drawn.of(before);
        Drawn next = Drawn.of(after);

        Map<String, String> wanted = ThriftStructure.config(after.configJson());
        Map<String, String> present = new HashMap<>(ThriftStructure.config(before.configJson()));
        wanted.keySet().forEach(key -> inEffect.get(key).ifPresent(value -> present.putIfAbsent(key, value)));
        TopologyDiff<String> diff =
                TopologyDiff.between(old.outline(comparable(present)), next.outline(comparable(wanted)));
        List<SubmissionChange> changes = new ArrayList<>();
        new TreeMap<>(diff.components()).forEach((id, change) -> {
            boolean fused = old.chains().isFused(id) || next.chains().isFused(id);
            details(change, fused).forEach(detail -> changes.add(new SubmissionChange(Area.COMPONENT, id, detail)));
        });
        changes.addAll(worded(Area.WIRE, diff.wires()));
        changes.addAll(worded(Area.CONFIG, diff.config()));
        try {
            if (!TopologyDiff.betweenJars(before.jar(), after.jar()).isEmpty()) {
                changes.add(new SubmissionChange(Area.CODE, "jar", "its classes or files changed"));
            }
        } catch (IOException e) {
            throw ClusterException.cannot("compare the jars %s and %s".formatted(before.jar(), after.jar()), e);
        }
        return changes;
    }

    private static Map<String, String> comparable(Map<String, String> config) {
        Map<String, String> kept = new HashMap<>(config);
        // The manifest follows from the cards, and what a change of it costs is told card by card.
        kept.keySet().removeIf(key -> key.equals(ConfigKeys.MANIFEST) || key.startsWith(ConfigKeys.RESUME));
        kept.computeIfPresent(Config.TOPOLOGY_KRYO_REGISTER, (key, json) -> registrations(json));
        return kept;
    }

    /** Kryo's are submitted as a list of classes and of pairs, and Nimbus gives them back as one map. */
    private static String registrations(String json) {
        Object parsed = JSONValue.parse(json);
        Map<String, String> serializers = new TreeMap<>();
        for (Object item : parsed instanceof List<?> list ? list : Collections.singletonList(parsed)) {
            Map<?, ?> pairs = item instanceof Map<?, ?> map ? map : Collections.singletonMap(item, null);
            pairs.forEach((type, serializer) ->
                    serializers.put(String.valueOf(type), Objects.toString(serializer, "default")));
        }
        return serializers.toString();
    }

    private static Stream<String> details(TopologyDiff.ComponentChange change, boolean fused) {
        return change.kind() != TopologyDiff.Kind.CHANGED
                ? Stream.of(change.kind().word())
                : change.facts().stream()
                        .map(fact -> !fact.key().equals(OBJECT)
                                ? fact.key() + " " + describe(fact)
                                : fused ? "its chain changed" : "its class or settings changed");
    }

    private static List<SubmissionChange> worded(Area area, List<TopologyDiff.Change<String>> changes) {
        return changes.stream()
                .map(change -> new SubmissionChange(area, change.key(), describe(change)))
                .sorted(Comparator.comparing(SubmissionChange::subject))
                .toList();
    }

    private static String describe(TopologyDiff.Change<String> change) {
        String was = change.before().orElse("");
        String is = change.after().orElse("");
        if (is.isEmpty() || Math.max(was.length(), is.length()) > LONGEST_VALUE) {
            return change.kind().word();
        }
        return was.isEmpty() ? "added (" + is + ")" : was + " -> " + is;
    }

    private static Map<String, String> groupings(Drawn drawn) {
        Map<String, String> groupings = new HashMap<>();
        for (WireReading wire :
                drawn.regrouped().asDrawn(drawn.chains().drawn(drawn.structure().wires()))) {
            String stream = wire.from().stream().equals("default") ? "" : " (" + wire.from().stream() + ")";
            groupings.put(
                    wire.from().component() + stream + " -> " + wire.to(),
                    drawn.chains().fuses(wire) ? "fused" : wire.grouping().label());
        }
        return groupings;
    }
}
