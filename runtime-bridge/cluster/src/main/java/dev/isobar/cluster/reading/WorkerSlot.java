package dev.isobar.cluster.reading;

import java.util.Comparator;

/** A worker's slot: its supervisor's host and its port. */
public record WorkerSlot(String host, int port) implements Comparable<WorkerSlot> {

    @Override
    public int compareTo(WorkerSlot other) {
        return Comparator.comparing(WorkerSlot::host)
                .thenComparingInt(WorkerSlot::port)
                .compare(this, other);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
