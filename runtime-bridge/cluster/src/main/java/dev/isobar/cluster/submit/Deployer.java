package dev.isobar.cluster.submit;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import java.nio.file.Path;
import java.util.Map;

/** The operations that need Nimbus's Thrift port, because Storm UI lacks them or does not carry them out. */
public interface Deployer {

    /** The workers' Storm and Java, which decide what a jar for this cluster may be compiled for. Refuses a Storm that is too old to submit to. */
    WorkerPlatform workers() throws ClusterException;

    /** Whether the scheduler ignores {@code topology.workers}, as the resource-aware one does. */
    boolean choosesWorkerCount() throws ClusterException;

    /** Refuses a submission that this cluster's Storm or Java could not run, or that holds a masked value. Changes nothing. */
    void check(Submission submission) throws ClusterException;

    /** Checks, uploads and starts. Returns once the cluster lists the new id; interrupting cancels the upload. */
    TopologySummary submit(Submission submission, UploadProgress progress)
            throws ClusterException, InterruptedException;

    /**
     * Rebalances, waits for the new assignment and reads it back. Interrupting ends the wait, not the rebalance.
     *
     * @throws TaskCeilingException before anything is changed, if a component has too few tasks
     */
    Rebalance.Result rebalance(TopologySummary topology, Rebalance request)
            throws ClusterException, InterruptedException;

    /**
     * What a topology was submitted as, with its jar saved to the path. Storm does not give back credentials. A value
     * that Nimbus masks is the real one if this user may read it, and otherwise stays a mask, which {@link #check} refuses.
     */
    Submission retrieve(TopologySummary topology, Path jar) throws ClusterException, InterruptedException;

    /** Adds to a running topology's credentials, or replaces those with the same keys. Only its owner may. */
    void uploadCredentials(TopologySummary topology, Map<String, String> credentials) throws ClusterException;
}
