package dev.isobar.cluster.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.logviewer.ViewerDirectory;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.overview.NimbusHost;
import dev.isobar.cluster.overview.Supervisor;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads Storm UI's pages about the cluster itself. */
record RestMachines(StormUi ui) implements ViewerDirectory {
    @Override
    public Map<String, String> clusterConfig() throws ClusterException {
        return ui.config(ui.get("/cluster/configuration", "nimbus.seeds"));
    }

    @Override
    public List<WorkerSlot> workers(String topologyId) throws ClusterException {
        return ui.getFor(topologyId, "/topology-workers/" + Http.encode(topologyId))
                .path("hostPortList")
                .valueStream()
                .map(UiPages::worker)
                .toList();
    }

    @Override
    public List<String> supervisorHosts() throws ClusterException {
        return supervisorRows().stream().map(row -> row.path("host").asText()).toList();
    }

    ClusterOverview overview() throws ClusterException {
        List<Supervisor> supervisors = new ArrayList<>();
        Map<String, JsonNode> workersByHost = new HashMap<>();
        for (JsonNode row : supervisorRows()) {
            String host = row.path("host").asText();
            if (!workersByHost.containsKey(host) && workersByHost.size() < ClusterOverview.MAX_DETAILED_SUPERVISORS) {
                workersByHost.put(
                        host,
                        ui.get("/supervisor?host=" + Http.encode(host), "supervisors")
                                .path("workers"));
            }
            supervisors.add(new Supervisor(
                    row.path("id").asText(),
                    host,
                    row.path("version").asText(),
                    Duration.ofSeconds(row.path("uptimeSeconds").asLong()),
                    row.path("slotsTotal").asInt(),
                    row.path("slotsUsed").asInt(),
                    new Supervisor.Resources(
                            UiPages.decimal(row.path("totalMem")), UiPages.decimal(row.path("totalCpu"))),
                    new Supervisor.Resources(
                            UiPages.decimal(row.path("usedMem")), UiPages.decimal(row.path("usedCpu"))),
                    Stream.ofNullable(workersByHost.get(host))
                            .flatMap(JsonNode::valueStream)
                            .filter(worker -> worker.path("supervisorId").equals(row.path("id")))
                            .map(RestMachines::slot)
                            .toList()));
        }
        List<NimbusHost> nimbuses =
                ui.rows("/nimbus/summary", "nimbuses").map(RestMachines::nimbus).toList();
        return new ClusterOverview(nimbuses, supervisors);
    }

    private List<JsonNode> supervisorRows() throws ClusterException {
        return ui.rows("/supervisor/summary", "supervisors").toList();
    }

    private static NimbusHost nimbus(JsonNode row) {
        String status = row.path("status").asText();
        Optional<JsonNode> online = status.equals("Offline") ? Optional.empty() : Optional.of(row);
        return new NimbusHost(
                row.path("host").asText(),
                row.path("port").asInt(),
                status.equals("Leader"),
                online.map(nimbus -> nimbus.path("version").asText()),
                online.map(nimbus ->
                        Duration.ofSeconds(nimbus.path("nimbusUpTimeSeconds").asLong())));
    }

    private static Supervisor.Slot slot(JsonNode worker) {
        return new Supervisor.Slot(
                worker.path("port").asInt(),
                worker.path("topologyId").asText(),
                worker.path("topologyName").asText(),
                worker.path("executorsTotal").asInt(),
                UiPages.uptime(worker),
                new Supervisor.Resources(
                        UiPages.decimal(worker.path("assignedMemOnHeap"))
                                + UiPages.decimal(worker.path("assignedMemOffHeap")),
                        UiPages.decimal(worker.path("assignedCpu"))));
    }
}
