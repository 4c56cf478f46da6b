package dev.isobar.app.monitor;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.reading.TopologySummary;

/** A topology on a cluster. */
public record Watched(Cluster cluster, TopologySummary topology) {}
