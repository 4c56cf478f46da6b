package dev.isobar.cluster.logs;

/** The byte of a log at which a line starts. */
public record LogPosition(LogFile file, long offset) {}
