package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.IErrorReporter;
import org.jspecify.annotations.Nullable;

/** Deals with one task's rejected records: reports them, and keeps those that no wire takes. */
final class Rejections {
    private static final int MAX_RECORD_CHARS = 10_000;
    private static final int MAX_SHOWN_CHARS = 300;

    // Nimbus keeps a component's last 10 errors, and each report is also a log entry.
    private static final int REPORTED_AT_ONCE = 10;
    private static final long NANOS_BETWEEN_LATER_REPORTS = TimeUnit.SECONDS.toNanos(10);

    private final Card card;
    private final boolean wired;
    private final DeadLetters deadLetters;
    private final IErrorReporter reporter;

    private long rejected;
    private long lastReport;

    Rejections(Card card, IErrorReporter reporter) {
        this.card = card;
        this.wired = card.hasSubscribers(Streams.ERRORS);
        this.deadLetters = DeadLetters.ofThisWorker(card.context());
        this.reporter = reporter;
    }

    boolean wired() {
        return wired;
    }

    /** Returns the tuple to emit on the errors stream. */
    List<Object> reject(Origin origin, String reason, String record, @Nullable Throwable cause) {

        List<@Nullable Object> values = new ArrayList<>(List.of(
                card.id(),
                origin.source(),
                origin.line(),
                cut(reason, MAX_RECORD_CHARS),
                cut(record, MAX_RECORD_CHARS)));
        String fate = wired ? "Sent to the errors stream" : deadLetters.keep(new Row(Streams.ERROR_FIELDS, values));
        report(origin, reason, record, fate, cause);
        return Streams.tuple(values, origin.toString());
    }

    /** For a tuple of the errors stream that has itself failed too often. */
    void keepUndelivered(List<Object> tuple) {
        deadLetters.keep(new Row(Streams.ERROR_FIELDS, tuple));
    }

    private void report(Origin origin, String reason, String record, String fate, @Nullable Throwable cause) {
        long now = System.nanoTime();
        if (++rejected <= REPORTED_AT_ONCE || now - lastReport > NANOS_BETWEEN_LATER_REPORTS) {
            lastReport = now;
            card.report(
                    reporter,
                    new RejectedRecord(
                            oneLine(origin + ": " + reason) + "\nRecord: " + oneLine(record) + "\n" + fate, cause));
        }
    }

    private static String oneLine(String text) {
        return cut(text, MAX_SHOWN_CHARS).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }

    private static String cut(String text, int max) {
        return text.length() <= max ? text : text.substring(0, max) + "...";
    }
}
