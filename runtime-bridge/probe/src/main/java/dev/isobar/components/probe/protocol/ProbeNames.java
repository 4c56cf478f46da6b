package dev.isobar.components.probe.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The probe's classes as a config names them, its files beside each worker's log, and its taps' loggers. */
public final class ProbeNames {
    private static final String PACKAGE = "dev.isobar.components.probe.";

    public static final String REPORTER_CLASS = PACKAGE + "Probe";
    public static final String HOOK_CLASS = PACKAGE + "ProbeHook";
    public static final String WAIT_STRATEGY_CLASS = PACKAGE + "TimedWait";

    /** Starts the name of each of the probe's files. */
    public static final String FILE_PREFIX = "isobar-";

    /** Holds a {@link ProbeReport}. The name ends in .log because Storm's log viewer serves only a few endings. */
    public static final String REPORT_FILE = FILE_PREFIX + "probe.log";

    /** Each file is written under this name first, and then renamed. */
    public static final String DRAFT_FILE = FILE_PREFIX + "probe.draft";

    /** Holds a {@link StateIndex}, in a worker that has stateful tasks. */
    public static final String STATE_INDEX_FILE = stateFile("index");

    /** Matches the files of taps, traces and state. */
    public static final String ANSWER_FILES = FILE_PREFIX + "{tap,trace,state}-*.log";

    private static final String TRACE_LOGGER = "isobar.trace.";
    private static final Pattern TRACE_ID = Pattern.compile("\\p{XDigit}{16}");

    private ProbeNames() {}

    /** Identifies the tap on a wire, given as it is drawn. The id is safe in a file name and in a logger name. */
    public static String tapId(String from, String stream, String to) {
        return UUID.nameUUIDFromBytes(String.join("\n", from, stream, to).getBytes(UTF_8))
                .toString();
    }

    /** The file that holds a tap's {@link TapReport}. */
    public static String tapFile(String tapId) {
        return FILE_PREFIX + "tap-" + tapId + ".log";
    }

    /** The IDE switches a tap on by setting this logger to TRACE. */
    public static String tapLogger(String tapId) {
        return "isobar.tap." + tapId;
    }

    /** Whether the logger is that of a tap on any wire. */
    public static boolean isTapLogger(String name) {
        return name.startsWith(tapLogger(""));
    }

    /** The IDE asks for a trace by setting this logger to TRACE. The id is a hash of the record's place, and of no value. */
    public static String traceLogger(long trace) {
        return TRACE_LOGGER + HexFormat.of().toHexDigits(trace);
    }

    /** Empty for any other logger. */
    public static Optional<Long> traceOfLogger(String name) {
        return Optional.of(name)
                .filter(logger -> logger.startsWith(TRACE_LOGGER))
                .map(logger -> logger.substring(TRACE_LOGGER.length()))
                .filter(TRACE_ID.asMatchPredicate())
                .map(HexFormat::fromHexDigitsToLong);
    }

    /** The file that holds a {@link TraceReport}. */
    public static String traceFile(long trace) {
        return FILE_PREFIX + "trace-" + HexFormat.of().toHexDigits(trace) + ".log";
    }

    static String stateFile(String id) {
        return FILE_PREFIX + "state-" + id + ".log";
    }
}
