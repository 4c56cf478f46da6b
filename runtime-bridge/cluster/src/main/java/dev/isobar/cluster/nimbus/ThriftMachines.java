package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logviewer.ViewerDirectory;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.overview.NimbusHost;
import dev.isobar.cluster.overview.Supervisor;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.Constants;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.WorkerSummary;

/** Asks Nimbus about the cluster itself. */
record ThriftMachines(LeaderClient leader) implements ViewerDirectory {
    @Override
    public Map<String, String> clusterConfig() throws ClusterException {
        return ThriftStructure.config(leader.call(Nimbus.Iface::getNimbusConf));
    }

    @Override
    public List<WorkerSlot> workers(String topologyId) throws ClusterException {
        return leader.callAbout(topologyId, nimbus -> nimbus.getTopologyInfo(topologyId)).get_executors().stream()
                .map(ThriftReading::worker)
                .distinct()
                .toList();
    }

    @Override
    public List<String> supervisorHosts() throws ClusterException {
        return leader.call(Nimbus.Iface::getClusterInfo).get_supervisors().stream()
                .map(SupervisorSummary::get_host)
                .toList();
    }

    ClusterOverview overview() throws ClusterException {
        return leader.call(nimbus -> {
            ClusterSummary cluster = nimbus.getClusterInfo();
            List<Supervisor> supervisors = new ArrayList<>();

            for (SupervisorSummary supervisor : cluster.get_supervisors()) {
                List<WorkerSummary> workers = null;
                if (supervisors.size() < ClusterOverview.MAX_DETAILED_SUPERVISORS) {
                    workers = nimbus.getSupervisorPageInfo(supervisor.get_supervisor_id(), null, false)
                            .get_worker_summaries();
                }
                supervisors.add(supervisor(supervisor, Objects.requireNonNullElse(workers, List.of())));
            }
            return new ClusterOverview(
                    cluster.get_nimbuses().stream()
                            .map(ThriftMachines::nimbusHost)
                            .toList(),
                    supervisors);
        });
    }

    private static NimbusHost nimbusHost(NimbusSummary nimbus) {
        return new NimbusHost(
                nimbus.get_host(),
                nimbus.get_port(),
                nimbus.is_isLeader(),
                Optional.of(nimbus.get_version()),
                Optional.of(Duration.ofSeconds(nimbus.get_uptime_secs())));
    }

    private static Supervisor supervisor(SupervisorSummary summary, List<WorkerSummary> workers) {
        Map<String, Double> total = Objects.requireNonNullElse(summary.get_total_resources(), Map.of());
        return new Supervisor(
                summary.get_supervisor_id(),
                summary.get_host(),
                summary.get_version(),
                Duration.ofSeconds(summary.get_uptime_secs()),
                summary.get_num_workers(),
                summary.get_num_used_workers(),
                new Supervisor.Resources(
                        total.getOrDefault(Constants.COMMON_TOTAL_MEMORY_RESOURCE_NAME, 0.0),
                        total.getOrDefault(Constants.COMMON_CPU_RESOURCE_NAME, 0.0)),
                new Supervisor.Resources(summary.get_used_mem(), summary.get_used_cpu()),
                workers.stream()
                        .map(worker -> new Supervisor.Slot(
                                worker.get_port(),
                                worker.get_topology_id(),
                                worker.get_topology_name(),
                                worker.get_num_executors(),
                                ComponentCounter.uptime(worker.get_uptime_secs()),
                                new Supervisor.Resources(
                                        worker.get_assigned_memonheap() + worker.get_assigned_memoffheap(),
                                        worker.get_assigned_cpu())))
                        .toList());
    }
}
