package dev.isobar.cluster.reading;

import java.time.Duration;

/** One line of a cluster's list of topologies. Executors and tasks include Storm's own, such as ackers. */
public record TopologySummary(
        String id, String name, TopologyStatus status, Duration uptime, int workers, int executors, int tasks) {}
