package dev.isobar.cluster.logs;

/** Log4j's levels, from the least to the most severe. */
public enum Level {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR,
    FATAL
}
