package dev.isobar.cluster.alert;

import dev.isobar.cluster.failure.ClusterException;

/** Where notifications go. */
public interface Desktop {
    /** Blocks for some seconds at most. */
    void show(String title, String body) throws ClusterException, InterruptedException;

    static Desktop system() {
        return new SystemDesktop(System.getProperty("os.name"));
    }
}
