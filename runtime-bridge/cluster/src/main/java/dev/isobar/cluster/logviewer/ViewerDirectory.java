package dev.isobar.cluster.logviewer;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.List;
import java.util.Map;

/** What a cluster must tell for its log viewers to be found. */
public interface ViewerDirectory {

    /** The cluster's own config, which names the viewers' port. */
    Map<String, String> clusterConfig() throws ClusterException;

    /** The topology's workers now. */
    List<WorkerSlot> workers(String topologyId) throws ClusterException;

    /** Every supervisor's host, since an earlier worker could have run on any. */
    List<String> supervisorHosts() throws ClusterException;
}
