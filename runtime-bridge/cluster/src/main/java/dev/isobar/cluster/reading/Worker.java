package dev.isobar.cluster.reading;

import java.util.Comparator;

/** A worker's slot: its supervisor's host and its port. */
public record Worker(String host, int port) implements Comparable<Worker> {

    @Override
    public int compareTo(Worker other) {
        return Comparator.comparing(Worker::host).thenComparingInt(Worker::port).compare(this, other);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
