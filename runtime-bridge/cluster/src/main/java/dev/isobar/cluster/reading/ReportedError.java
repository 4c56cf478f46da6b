package dev.isobar.cluster.reading;

import dev.isobar.api.Passwords;
import dev.isobar.components.probe.protocol.Rejection;
import dev.isobar.components.probe.protocol.ScriptError;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error that a component reported. Storm keeps it for as long as the topology runs, so look at its time.
 *
 * @param time to the second
 * @param acknowledged whether the user has dealt with it, so that it is not listed
 */
public record ReportedError(Instant time, String stackTrace, Optional<WorkerSlot> worker, boolean acknowledged) {
    /** Storm's executor loop wraps what escapes a component in an exception of its own, and then ends the worker. */
    private static final Pattern FATAL = Pattern.compile("\\tat org\\.apache\\.storm\\.utils\\.Utils\\$\\d+\\.run");

    private static final Pattern MESSAGE_LINE = Pattern.compile("(?m)^(?!\tat ).+");

    /** A driver's message often quotes its URL. A rejected record is data, and stays as it is. */
    public ReportedError {
        if (Rejection.in(stackTrace).isEmpty()) {
            stackTrace = MESSAGE_LINE
                    .matcher(stackTrace)
                    .replaceAll(line -> Matcher.quoteReplacement(Passwords.hideEmbedded(line.group())));
        }
    }

    public ReportedError(Instant time, String stackTrace, Optional<WorkerSlot> worker) {
        this(time, stackTrace, worker, false);
    }

    /** The first line, with the exception's class and message; or for a script, the line that has its own. */
    public String headline() {
        return scriptException().orElseGet(() -> stackTrace.lines().findFirst().orElse(""));
    }

    Optional<String> scriptException() {
        return ScriptError.in(stackTrace).flatMap(ScriptError::lastException);
    }

    /** Whether it escaped a component, and so ended the worker. */
    public boolean isFatal() {
        // The topology's page may have cut the trace off before its first frame.
        return stackTrace
                .lines()
                .filter(line -> line.startsWith("\tat ") && line.contains("("))
                .findFirst()
                .map(frame -> FATAL.matcher(frame).lookingAt())
                .orElseGet(() -> stackTrace.startsWith("java.lang.RuntimeException: ".repeat(2)));
    }

    /** Empty unless the error reports a rejected record. */
    public Optional<Rejection> rejection() {
        return Rejection.in(stackTrace);
    }
}
