package dev.isobar.components.probe.protocol;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A record that a component could not read or evaluate, as it is reported to Storm. Each part is one line.
 *
 * @param reason of the form {@code source:line: what is wrong}
 * @param record the start of the record's text
 * @param fate a sentence that says where the record went
 */
public record Rejection(String reason, String record, String fate) {
    /** The simple name of the engine's exception that carries {@link #message()}. Its package differs by release. */
    public static final String EXCEPTION = "RejectedRecord";

    private static final String RECORD = "Record: ";
    private static final Pattern TRACE = Pattern.compile("[a-z.]+" + EXCEPTION + ": (.*)\\R" + RECORD + "(.*)\\R(.*)");

    /** Empty for the stack trace of any other error. */
    public static Optional<Rejection> in(String stackTrace) {
        Matcher parts = TRACE.matcher(stackTrace);
        return parts.lookingAt()
                ? Optional.of(new Rejection(parts.group(1), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    public String message() {
        return reason + "\n" + recordLine() + "\n" + fate;
    }

    /** The line of the message that quotes the record. */
    public String recordLine() {
        return RECORD + record;
    }
}
