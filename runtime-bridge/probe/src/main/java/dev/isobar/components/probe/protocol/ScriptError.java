package dev.isobar.components.probe.protocol;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An error that a script has reported through Storm's shell components, whose message is the script's own trace. */
public record ScriptError(String trace) {
    /** How Storm's ShellBolt and ShellSpout begin the message. */
    private static final String PREFIX = "Shell Process Exception: ";

    /** The line of a Python, Node or .NET trace that names an exception. */
    private static final Pattern EXCEPTION = Pattern.compile(
            "(?m)(?:^|---> )(?:\\w+\\.)*(\\w*(?:Error|Exception|Timeout|Violation|timeout|error))(?: [\\[(]\\w+[\\])])?(?:: ?(.*?))?(?=$| --->)");

    /** One exception of a trace, and the line that names it. */
    public record Raised(String type, String message, String line) {}

    /** Takes an exception's message, or its whole stack trace. */
    public static Optional<ScriptError> in(String text) {
        int start = text.lines().findFirst().orElse("").indexOf(PREFIX);
        int frames = text.indexOf("\n\tat org.apache.storm.");
        return start < 0
                ? Optional.empty()
                : Optional.of(
                        new ScriptError(text.substring(start + PREFIX.length(), frames < 0 ? text.length() : frames)
                                .strip()));
    }

    public List<Raised> exceptions() {
        return EXCEPTION
                .matcher(trace)
                .results()
                .map(found -> new Raised(
                        found.group(1),
                        String.valueOf(found.group(2)),
                        found.group().replaceFirst("^---> ", "")))
                .toList();
    }

    /** The line of the last exception, which in Python ends a trace that begins only with "Traceback". */
    public Optional<String> lastException() {
        return exceptions().stream().map(Raised::line).reduce((earlier, later) -> later);
    }
}
