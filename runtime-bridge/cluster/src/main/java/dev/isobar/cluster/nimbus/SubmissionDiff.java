package dev.isobar.cluster.nimbus;

import dev.isobar.api.Passwords;
import dev.isobar.cluster.diff.TopologyDiff;
import dev.isobar.cluster.diff.TopologyOutline;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Outlines two submissions of a topology for a {@link TopologyDiff}, and words the result. */
public final class SubmissionDiff {
    private static final int LONGEST_VALUE = 80;

    private static final String OBJECT = "object";
    private static final String EXECUTORS = "executors";
    private static final String UNDOES = ", which undoes a rebalance";

    /** What Nimbus works out itself under the resource-aware scheduler. */
    private static final List<String> SCHEDULER_OWN = List.of(
            Config.TOPOLOGY_ACKER_EXECUTORS,
            Config.TOPOLOGY_EVENTLOGGER_EXECUTORS,
            Config.TOPOLOGY_RAS_ACKER_EXECUTORS_PER_WORKER);

    /** A submission in terms of its steps, each of which has the size and the object of its bolt. */
    private record Drawn(StormTopology topology, ThriftStructure structure, Chains chains, RegroupedWires regrouped) {
        static Drawn of(Submission submission) throws ClusterException {
            StormTopology topology = ThriftStructure.topologyOf(submission);
            TopologyConfig config = new TopologyConfig(ThriftStructure.config(submission.configJson()));
            return new Drawn(topology, ThriftStructure.of(topology), Chains.of(config), RegroupedWires.of(config));
        }

        /** {@code rebalanced} has the executors of those components that do not have the submitted number. */
        TopologyOutline<String> outline(Map<String, String> config, Map<String, Integer> rebalanced) {
            String cap = config.getOrDefault(Config.TOPOLOGY_MAX_TASK_PARALLELISM, "");
            int most = cap.matches("\\d{1,9}") ? Integer.parseInt(cap) : Integer.MAX_VALUE;
            Map<String, Map<String, String>> components = new HashMap<>();
            structure.components().forEach((host, part) -> {
                Map<String, String> facts = new LinkedHashMap<>();
                facts.put(EXECUTORS, String.valueOf(rebalanced.getOrDefault(host, Math.min(most, part.executors()))));
                facts.put("tasks", String.valueOf(Math.min(most, part.tasks())));
                Optional<UUID> checksum =
                        object(host).map(Utils::thriftSerialize).map(UUID::nameUUIDFromBytes);
                facts.put(OBJECT, checksum.map(UUID::toString).orElse(""));
                components.put(host, facts);
                chains.chain(host).forEach(step -> components.put(step, facts));
            });
            return new TopologyOutline<>(components, groupings(this), config);
        }

        /** The components that Nimbus has assigned another number of executors than was submitted. */
        Map<String, Integer> rebalanced(TopologyReading running) {
            Map<String, Integer> assigned = new HashMap<>();
            for (ComponentReading component : running.components()) {
                String host = chains.host(component.id());
                ThriftStructure.Part part = structure.components().get(host);
                if (part != null
                        && !component.executorReadings().isEmpty()
                        && component.executors() != part.executors()) {
                    assigned.put(host, component.executors());
                }
            }
            return assigned;
        }

        /** Without what differs between two submits of one build, and with Kryo's settings as Nimbus merges them. */
        Map<String, String> comparable(Map<String, String> config) {
            Map<String, String> kept = EngineConfig.without(config);
            // The manifest follows from the cards, and what a change of it costs is told card by card.
            kept.keySet().removeIf(key -> key.equals(ConfigKeys.MANIFEST) || key.startsWith(ConfigKeys.RESUME));
            List<Map<String, String>> configs = Stream.of(
                            topology.get_spouts().values().stream().map(spout -> spout.get_common()),
                            topology.get_bolts().values().stream().map(bolt -> bolt.get_common()))
                    .flatMap(commons -> commons)
                    .map(common -> EngineConfig.without(ThriftStructure.config(common.get_json_conf())))
                    .toList();
            for (String key : List.of(Config.TOPOLOGY_KRYO_REGISTER, Config.TOPOLOGY_KRYO_DECORATORS)) {
                kept.put(
                        key,
                        classes(Stream.concat(configs.stream(), Stream.of(kept))
                                .flatMap(one -> Stream.ofNullable(one.get(key)))
                                .toList()));
            }
            return kept;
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
     * @param running shows the rebalances since {@code before} was submitted, and the settings that equal the cluster's
     */
    public static List<SubmissionChange> between(Submission before, TopologyReading running, Submission after)
            throws ClusterException {
        Drawn old = Drawn.of(before);
        Drawn next = Drawn.of(after);

        Map<String, String> wanted = EngineConfig.without(ThriftStructure.config(after.configJson()));
        Map<String, String> present = new HashMap<>(ThriftStructure.config(before.configJson()));
        Optional<SubmissionChange> workers = Optional.empty();
        if (running.config().get("storm.scheduler").orElse("").endsWith("ResourceAwareScheduler")) {
            SCHEDULER_OWN.stream().filter(key -> !wanted.containsKey(key)).forEach(present::remove);
        } else if (hasOtherWorkers(running)) {
            workers = workersChange(
                    running, present.remove(Config.TOPOLOGY_WORKERS) != null, wanted.remove(Config.TOPOLOGY_WORKERS));
        }
        // Nimbus sets this one from another setting, whatever was sent.
        present.remove(Config.NIMBUS_THRIFT_CLIENT_USE_TLS);
        wanted.keySet().forEach(key -> running.config().get(key).ifPresent(value -> present.putIfAbsent(key, value)));
        Map<String, Integer> rebalanced = old.rebalanced(running);
        TopologyDiff<String> diff = TopologyDiff.between(
                old.outline(old.comparable(present), rebalanced), next.outline(next.comparable(wanted), Map.of()));
        List<SubmissionChange> changes = new ArrayList<>();
        new TreeMap<>(diff.components()).forEach((id, change) -> {
            boolean fused = old.chains().isFused(id) || next.chains().isFused(id);
            details(change, fused, rebalanced.containsKey(old.chains().host(id)))
                    .forEach(detail -> changes.add(new SubmissionChange(Area.COMPONENT, id, detail)));
        });
        changes.addAll(worded(Area.WIRE, diff.wires(), Set.of()));
        workers.ifPresent(changes::add);
        changes.addAll(worded(Area.CONFIG, diff.config(), before.unmasked()));
        try {
            if (!TopologyDiff.betweenJars(before.jar(), after.jar()).isEmpty()) {
                changes.add(new SubmissionChange(Area.CODE, "jar", "its classes or files changed"));
            }
        } catch (IOException e) {
            throw ClusterException.cannot("compare the jars %s and %s".formatted(before.jar(), after.jar()), e);
        }
        return changes;
    }

    /** Whether it has another number of workers than Nimbus assigns for its config, which is at most one per executor. */
    private static boolean hasOtherWorkers(TopologyReading running) {
        int assigned = running.workers().size();
        return assigned > 0
                && assigned
                        != Math.min(
                                configuredWorkers(running), running.summary().executors());
    }

    private static int configuredWorkers(TopologyReading running) {
        return running.config()
                .get(Config.TOPOLOGY_WORKERS)
                .filter(number -> number.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(1);
    }

    /** {@code wasOwn} is whether the running topology's config differs from the cluster's in this. */
    private static Optional<SubmissionChange> workersChange(
            TopologyReading running, boolean wasOwn, @Nullable String wanted) {
        int assigned = running.workers().size();
        int configured = configuredWorkers(running);
        String next = wanted != null ? wanted : wasOwn ? "the cluster's default" : String.valueOf(configured);
        // Storm does not tell a rebalance to fewer workers from a lack of slots.
        String detail = assigned + " -> " + next + UNDOES + (assigned < configured ? ", unless slots are short" : "");
        return Optional.of(new SubmissionChange(Area.CONFIG, Config.TOPOLOGY_WORKERS, detail))
                .filter(any -> !next.equals(String.valueOf(assigned)));
    }

    /** Kryo's are submitted as lists of classes and of pairs, and Nimbus gives them back as one map or in any order. */
    private static String classes(List<String> settings) {
        Map<String, String> serializers = new TreeMap<>();
        for (String json : settings) {
            Object parsed = JSONValue.parse(json);
            for (Object item : parsed instanceof List<?> list ? list : Collections.singletonList(parsed)) {
                Map<?, ?> pairs = item instanceof Map<?, ?> map ? map : Collections.singletonMap(item, null);
                pairs.forEach((type, serializer) ->
                        serializers.put(String.valueOf(type), serializer == null ? "" : "=" + serializer));
            }
        }
        return serializers.entrySet().stream()
                .map(pair -> pair.getKey() + pair.getValue())
                .collect(Collectors.joining(", "));
    }

    private static Stream<String> details(TopologyDiff.ComponentChange change, boolean fused, boolean rebalanced) {
        return change.kind() != TopologyDiff.Kind.CHANGED
                ? Stream.of(change.kind().word())
                : change.facts().stream()
                        .map(fact -> !fact.key().equals(OBJECT)
                                ? fact.key() + " " + describe(fact)
                                        + (rebalanced && fact.key().equals(EXECUTORS) ? UNDOES : "")
                                : fused ? "its chain changed" : "its class or settings changed");
    }

    private static List<SubmissionChange> worded(
            Area area, List<TopologyDiff.Change<String>> changes, Set<String> hidden) {
        return changes.stream()
                .map(change -> new SubmissionChange(
                        area,
                        change.key(),
                        hidden.contains(change.key()) ? change.kind().word() : describe(change)))
                .sorted(Comparator.comparing(SubmissionChange::subject))
                .toList();
    }

    private static String describe(TopologyDiff.Change<String> change) {
        String was = change.before().orElse("");
        String is = change.after().orElse("");
        // The changes are printed, and so end up in the logs of build servers.
        boolean secret = Passwords.isIn(change.key(), was) || Passwords.isIn(change.key(), is);
        if (secret || is.isEmpty() || Math.max(was.length(), is.length()) > LONGEST_VALUE) {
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
