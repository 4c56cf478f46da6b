package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.jspecify.annotations.Nullable;

/** Compares two submissions of a topology. */
public final class SubmissionDiff {
    private static final int LONGEST_VALUE = 80;
    private static final String MANIFEST = ConfigKeys.MANIFEST;

    private final List<SubmissionChange> changes = new ArrayList<>();

    /** A submission in terms of its steps, each of which has the size and the object of its bolt. */
    private record Drawn(StormTopology topology, ThriftStructure structure, Chains chains, RegroupedWires regrouped) {
        static Drawn of(Submission submission) throws ClusterException {
            StormTopology topology = NimbusDeployer.topologyOf(submission);
            TopologyConfig config = new TopologyConfig(ThriftStructure.config(submission.configJson()));
            return new Drawn(topology, ThriftStructure.of(topology), Chains.of(config), RegroupedWires.of(config));
        }

        Map<String, ThriftStructure.Part> parts() {
            Map<String, ThriftStructure.Part> parts = new HashMap<>(structure.components());
            structure.components().forEach((id, part) -> chains.chain(id).forEach(step -> parts.put(step, part)));
            return parts;
        }

        Optional<ComponentObject> object(String id) {
            String host = chains.host(id);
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
        SubmissionDiff found = new SubmissionDiff();
        found.components(old, next);
        found.compare(SubmissionChange.Area.WIRE, groupings(old), groupings(next));
        Map<String, String> wanted = new HashMap<>(ThriftStructure.config(after.configJson()));
        Map<String, String> present = new HashMap<>(ThriftStructure.config(before.configJson()));
        wanted.keySet().forEach(key -> inEffect.get(key).ifPresent(value -> present.putIfAbsent(key, value)));
        // It follows from the cards, and what a change of it costs is told card by card.
        present.remove(MANIFEST);
        wanted.remove(MANIFEST);
        wanted.keySet().removeIf(key -> key.startsWith(SubmittedConfig.RESUMPTION));
        present.keySet().removeIf(key -> key.startsWith(SubmittedConfig.RESUMPTION));
        present.computeIfPresent(Config.TOPOLOGY_KRYO_REGISTER, (key, json) -> registrations(json));
        wanted.computeIfPresent(Config.TOPOLOGY_KRYO_REGISTER, (key, json) -> registrations(json));
        found.compare(SubmissionChange.Area.CONFIG, present, wanted);
        if (!contents(before.jar()).equals(contents(after.jar()))) {
            found.changes.add(new SubmissionChange(SubmissionChange.Area.CODE, "jar", "its classes or files changed"));
        }
        return List.copyOf(found.changes);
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

    private void components(Drawn old, Drawn next) {
        Map<String, ThriftStructure.Part> before = old.parts();
        Map<String, ThriftStructure.Part> after = next.parts();
        for (String id : keys(before, after)) {
            ThriftStructure.Part was = before.get(id);
            ThriftStructure.Part is = after.get(id);
            List<String> details = new ArrayList<>();
            if (was == null || is == null) {
                details.add(was == null ? "added" : "removed");
            } else {
                if (was.executors() != is.executors()) {
                    details.add("executors %d -> %d".formatted(was.executors(), is.executors()));
                }
                if (was.tasks() != is.tasks()) {
                    details.add("tasks %d -> %d".formatted(was.tasks(), is.tasks()));
                }
                if (!old.object(id).equals(next.object(id))) {
                    details.add(
                            old.chains().chain(id).isEmpty()
                                            && next.chains().chain(id).isEmpty()
                                    ? "its class or settings changed"
                                    : "its chain changed");
                }
            }
            details.forEach(detail -> changes.add(new SubmissionChange(SubmissionChange.Area.COMPONENT, id, detail)));
        }
    }

    private void compare(SubmissionChange.Area area, Map<String, String> before, Map<String, String> after) {
        for (String key : keys(before, after)) {
            String was = before.get(key);
            String is = after.get(key);
            if (!Objects.equals(was, is)) {
                changes.add(new SubmissionChange(area, key, describe(was, is)));
            }
        }
    }

    private static String describe(@Nullable String was, @Nullable String is) {
        if (is == null) {
            return "removed";
        }
        if (was == null) {
            return is.length() > LONGEST_VALUE ? "added" : "added (" + is + ")";
        }
        return Math.max(was.length(), is.length()) > LONGEST_VALUE ? "changed" : was + " -> " + is;
    }

    private static Set<String> keys(Map<String, ?> before, Map<String, ?> after) {
        Set<String> keys = new TreeSet<>(before.keySet());
        keys.addAll(after.keySet());
        return keys;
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

    /** Each entry's checksum, since two builds of the same code differ in their times. */
    private static Map<String, Long> contents(Path jar) throws ClusterException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            // What Isobar ships of the drawing is no code, and changes when a card is moved.
            return zip.stream()
                    .filter(entry -> !entry.getName().startsWith("isobar/"))
                    .collect(Collectors.toMap(ZipEntry::getName, ZipEntry::getCrc, (first, second) -> first));
        } catch (IOException e) {
            throw new ClusterException("Cannot read the jar %s: %s.".formatted(jar, Causes.describe(e)), e);
        }
    }
}
