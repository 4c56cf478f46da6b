package dev.isobar.cluster.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.counting.ChainReadings;
import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.Configs;
import dev.isobar.cluster.counting.SystemStreams;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads one topology repeatedly. Only a component's own page has its streams and executors, so in a large topology each
 * read fetches only some of the pages, and the other components keep their last readings.
 */
final class RestTopologyReader {
    static final int COMPONENT_PAGES_PER_READ = 24;

    private record Fetched(ComponentReading reading, long turn) {}

    private final StormUi ui;
    private final String id;
    private final String query;
    private final Map<String, Fetched> fetched = new HashMap<>();
    private final Set<String> inGraph = new HashSet<>();
    private final Set<WireReading> wires = new HashSet<>();
    private final AssignedSizes sizes = new AssignedSizes();
    private long turn;

    RestTopologyReader(StormUi ui, String id, TimeWindow window) {
        this.ui = ui;
        this.id = id;
        this.query = window == TimeWindow.ALL ? "" : "?window=" + window.stormName();
    }

    synchronized TopologyReading read(Supplier<Map<String, String>> clusterConfig, InstantSource clock)
            throws ClusterException {
        JsonNode page = ui.expect(ui.getFor(id, StormUi.topologyPath(id) + query), "status");
        TopologyConfig config = Configs.effective(ui.config(page.path("configuration")), clusterConfig.get());
        List<WorkerReading> workers =
                page.path("workers").valueStream().map(UiPages::workerReading).toList();
        TopologySummary summary = UiPages.summary(page, workers.size());
        List<ComponentReading> listed = Stream.concat(
                        page.path("spouts")
                                .valueStream()
                                .map(row -> outline(row, ComponentKind.SPOUT, config, workers)),
                        page.path("bolts").valueStream().map(row -> outline(row, ComponentKind.BOLT, config, workers)))
                .filter(outline -> !SystemStreams.isSystem(outline.id()))
                .toList();
        List<ComponentReading> outlines = sizes.of(listed, workers, summary);
        Set<String> ids = outlines.stream().map(ComponentReading::id).collect(Collectors.toSet());
        if (!inGraph.containsAll(ids)) {
            // A running topology's graph never changes, so it is fetched only until it has shown every component.
            JsonNode visualization = ui.getFor(id, StormUi.topologyPath(id) + "/visualization");
            visualization.fieldNames().forEachRemaining(inGraph::add);
            wires.addAll(UiPages.wires(visualization));
        }
        fetched.keySet().retainAll(ids);
        fetchPages(outlines, config);
        List<ComponentReading> components = outlines.stream()
                .map(outline -> Optional.ofNullable(fetched.get(outline.id()))
                        .map(last -> last.reading().withSize(outline.executors(), outline.tasks()))
                        .orElse(outline))
                .toList();
        return ChainReadings.of(
                new TopologyReading(summary, clock.instant(), config, components, List.copyOf(wires), workers));
    }

    private void fetchPages(List<ComponentReading> outlines, TopologyConfig config) throws ClusterException {
        // The verdict rests on the spouts and on errors.
        // Half of the fetches always go to the stalest pages, or a flood of errors would starve the quiet components.
        Comparator<ComponentReading> longestWait =
                Comparator.comparingLong(this::lastTurn).thenComparing(ComponentReading.ORDER);
        List<ComponentReading> due = Stream.concat(
                        outlines.stream()
                                .filter(outline -> outline.kind() == ComponentKind.SPOUT || hasNewError(outline))
                                .sorted(longestWait)
                                .limit(COMPONENT_PAGES_PER_READ / 2),
                        outlines.stream().sorted(longestWait))
                .distinct()
                .limit(COMPONENT_PAGES_PER_READ)
                .toList();
        for (ComponentReading outline : due) {
            fetched.put(outline.id(), new Fetched(fetchPage(outline, config), ++turn));
        }
    }

    /** One page that Storm UI cannot make does not hide the rest of the topology. */
    private ComponentReading fetchPage(ComponentReading outline, TopologyConfig config) throws ClusterException {
        if (outline.id().contains("/")) {
            return outline; // Storm UI's server refuses such a path, however it is encoded.
        }
        String path = StormUi.topologyPath(id) + "/component/" + Http.encode(outline.id()) + query;
        try {
            return UiPages.component(ui.expect(ui.getFor(id, path), "componentType"), outline, config);
        } catch (UnreachableException | NoSuchTopologyException e) {
            throw e;
        } catch (ClusterException ofThisPage) {
            return outline;
        }
    }

    private long lastTurn(ComponentReading outline) {
        Fetched last = fetched.get(outline.id());
        return last == null ? 0 : last.turn();
    }

    private boolean hasNewError(ComponentReading outline) {
        Fetched last = fetched.get(outline.id());
        Optional<Instant> latest = outline.lastError().map(ReportedError::time);
        return latest.isPresent()
                && (last == null || !latest.equals(last.reading().lastError().map(ReportedError::time)));
    }

    /** What the topology's page says of a component. In a topology of Isobar's, its counts include control tuples. */
    private static ComponentReading outline(
            JsonNode row, ComponentKind kind, TopologyConfig config, List<WorkerReading> workers) {
        String id = row.path(kind == ComponentKind.SPOUT ? "spoutId" : "boltId").asText();
        List<WorkerReading> hosts = workers.stream()
                .filter(worker -> worker.tasks().containsKey(id))
                .toList();
        boolean reported = !hosts.isEmpty()
                && hosts.stream().allMatch(host -> host.uptime().isPresent());
        Counts counts = reported && config.plan().isEmpty()
                ? new ComponentCounter(id, kind, config).total(UiPages.rawCounts(row, kind))
                : Counts.UNKNOWN;
        List<ReportedError> errors = UiPages.error(row, "lastError").stream().toList();
        return ComponentReading.withoutStreams(
                id, kind, row.path("executors").asInt(), row.path("tasks").asInt(), counts, List.of(), errors);
    }
}
