package dev.isobar.cluster.logviewer;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.List;
import java.util.Map;

/** The facts about a cluster that are needed to find its log viewers. */
public interface ViewerDirectory {

    /** The cluster's own config, which names the viewers' port. */
    Map<String, String> clusterConfig() throws ClusterException;

    /** The topology's workers now. */
    List<WorkerSlot> workers(String topologyId) throws ClusterException;

    /** Every supervisor's host, since an earlier worker could have run on any. */
    List<String> supervisorHosts() throws ClusterException;
}
