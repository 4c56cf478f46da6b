package dev.isobar.engine.host;

import dev.isobar.components.probe.protocol.StreamNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the records of one stream into a {@link Bundle} for each task that they go to. Storm can group only whole tuples, so
 * this applies each wire's grouping itself, and the bundles go by a direct stream beside the records' own.
 */
final class Bundler {
    /** Emits a bundle. */
    interface Sender {
        void send(int task, String stream, List<Object> bundle);
    }

    private final String stream;
    private final Route[] routes;
    private final Sender sender;

    private Bundler(TopologyContext context, String stream, Map<String, Grouping> wires, Sender sender) {
        this.stream = StreamNames.bundlesOf(stream).intern();
        this.sender = sender;
        this.routes = new TreeMap<>(wires)
                .entrySet().stream()
                        .map(wire -> new Route(context, stream, wire.getKey(), wire.getValue()))
                        .toArray(Route[]::new);
    }

    /** Empty unless the stream has subscribers, and all of them take bundles. */
    static Optional<Bundler> of(TopologyContext context, String stream, Sender sender) {
        Map<String, Map<String, Grouping>> targets = context.getThisTargets();
        Map<String, Grouping> wires = targets.getOrDefault(stream, Map.of());
        Set<String> taking =
                targets.getOrDefault(StreamNames.bundlesOf(stream), Map.of()).keySet();
        return !wires.isEmpty() && taking.containsAll(wires.keySet()) && Streams.isTracked(context)
                ? Optional.of(new Bundler(context, stream, wires, sender))
                : Optional.empty();
    }

    /** Returns the number of tasks that get the record. */
    int add(List<?> values, RecordId id) {
        int copies = 0;
        for (Route route : routes) {
            copies += route.add(values, id);
        }
        return copies;
    }

    /** Sends the bundles that have records. */
    void flush() {
        for (Route route : routes) {
            for (int i = 0; i < route.open.length; i++) {
                route.send(i);
            }
        }
    }

    void discard() {
        for (Route route : routes) {
            Arrays.fill(route.open, null);
        }
    }

    /** The wire to one bolt. */
    private final class Route {
        private final int source;
        private final int mostRecords;
        private final List<Integer> tasks;
        private final @Nullable Bundle[] open;

        /** Null where any task will do, and whole bundles take turns. */
        private final @Nullable CustomStreamGrouping grouping;

        private int turn;
        private int expected;

        Route(TopologyContext context, String records, String bolt, Grouping wire) {
            List<Integer> all =
                    context.getComponentTasks(bolt).stream().sorted().toList();
            boolean isEven = wire.is_set_shuffle() || wire.is_set_local_or_shuffle() || wire.is_set_none();
            this.source = context.getThisTaskId();
            this.mostRecords = ObjectReader.getInt(
                    Utils.parseJson(context.getComponentCommon(bolt).get_json_conf())
                            .get(Bundle.MOST_RECORDS_KEY),
                    Bundle.MOST_RECORDS);
            this.tasks = isEven ? nearby(context, all, wire.is_set_local_or_shuffle()) : all;
            this.open = new Bundle[tasks.size()];
            this.turn = context.getThisTaskIndex() % tasks.size();
            this.grouping = isEven || all.size() == 1 ? null : grouping(context, records, wire, all);
        }

        /** The bolt's tasks in this worker, if they are its fair share or the wire asks for them. Otherwise all. */
        private static List<Integer> nearby(TopologyContext context, List<Integer> all, boolean prefersLocal) {
            Set<Integer> here = Set.copyOf(context.getThisWorkerTasks());
            List<Integer> local = all.stream().filter(here::contains).toList();
            List<Integer> senders = context.getComponentTasks(context.getThisComponentId());
            boolean isFair = (long) local.size() * senders.size()
                    >= senders.stream().filter(here::contains).count() * all.size();
            return !local.isEmpty() && (prefersLocal || isFair) ? local : all;
        }

        private static CustomStreamGrouping grouping(
                TopologyContext context, String stream, Grouping wire, List<Integer> tasks) {
            String from = context.getThisComponentId();
            if (wire.is_set_custom_serialized()) {
                CustomStreamGrouping custom =
                        Utils.javaDeserialize(wire.get_custom_serialized(), CustomStreamGrouping.class);
                custom.prepare(context, new GlobalStreamId(from, stream), tasks);
                return custom;
            }
            return GrouperFactory.mkGrouper(
                    context, from, stream, context.getThisOutputFields(stream), wire, tasks, context.getConf());
        }

        int add(List<?> values, RecordId id) {
            if (grouping == null) {
                add(turn, values, id);
                return 1;
            }
            if (grouping instanceof KeyGroupGrouping byGroup) {
                add(byGroup.owner(values, id), values, id);
                return 1;
            }
            List<Integer> chosen = grouping.chooseTasks(source, Streams.tuple(values, id));
            chosen.forEach(task -> add(Collections.binarySearch(tasks, task), values, id));
            return chosen.size();
        }

        private void add(int index, List<?> values, RecordId id) {
            Bundle bundle = open[index];
            if (bundle == null) {
                bundle = new Bundle(expected + expected / 4);
                open[index] = bundle;
            }
            bundle.add(values, id);
            if (bundle.isFull(mostRecords)) {
                send(index);
            }
        }

        void send(int index) {
            Bundle bundle = open[index];
            if (bundle != null) {
                open[index] = null;
                expected = bundle.size();
                turn = (index + 1) % open.length;
                sender.send(tasks.get(index), stream, new ArrayList<>(List.of(bundle)));
            }
        }
    }
}
