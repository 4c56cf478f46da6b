package dev.isobar.workflows.watch;

import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.engine.host.RejectedRecord;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A record that a built-in component could not read or evaluate, as it was reported to Storm.
 *
 * @param reason of the form {@code source:line: what is wrong}
 * @param record the start of its text
 * @param fate a sentence that says where it went
 */
public record Rejection(String reason, String record, String fate) {
    private static final Pattern FORM =
            Pattern.compile("[a-z.]+" + RejectedRecord.class.getSimpleName() + ": (.*)\\RRecord: (.*)\\R(.*)");

    /** Empty for any other kind of error. */
    public static Optional<Rejection> in(ReportedError error) {
        Matcher form = FORM.matcher(error.stackTrace());
        return form.lookingAt()
                ? Optional.of(new Rejection(form.group(1), form.group(2), form.group(3)))
                : Optional.empty();
    }
}
