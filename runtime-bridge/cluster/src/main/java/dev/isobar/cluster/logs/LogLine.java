package dev.isobar.cluster.logs;

/** A line without its line break, and the byte at which it starts. */
public record LogLine(long offset, String text) {}
