package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;

/** The bytes of workers' logs: a folder, or the cluster's log viewers. {@link Logs} reads them as lines. */
public interface LogSource {

    /** Every file of every worker that the topology has had, as far as they are still kept. */
    List<LogFile> list(String topologyId) throws ClusterException;

    /** The ids of all topologies that still have logs, whether they run or not. */
    Set<String> topologyIds() throws ClusterException;

    long size(LogFile file) throws ClusterException;

    /** Up to {@code length} bytes from an offset that is less than the size. */
    byte[] bytes(LogFile file, long offset, int length) throws ClusterException;

    /** The whole file as it is stored, so compressed if it is. */
    InputStream open(LogFile file) throws ClusterException;

    /** False if the source can tell, more cheaply than by sending the file, that the exact text is not in it. */
    default boolean mayContain(LogFile file, String text) throws ClusterException {
        return true;
    }
}
