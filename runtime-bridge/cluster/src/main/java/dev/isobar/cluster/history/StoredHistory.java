package dev.isobar.cluster.history;

import java.time.Instant;

/** A history, with the times of its first and last moments. */
public record StoredHistory(HistoryKey historyKey, Instant first, Instant last) {}
