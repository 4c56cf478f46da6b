package dev.isobar.engine.host;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.storm.task.IErrorReporter;

/** Rate-limits a card's error reports. Nimbus keeps only the last 10, and each is also a log entry. */
final class SparseErrors {
    private static final int REPORTED_AT_ONCE = 10;
    private static final long NANOS_BETWEEN_LATER_REPORTS = TimeUnit.SECONDS.toNanos(10);

    private final HostedCard card;
    private final IErrorReporter reporter;
    private final Environment environment;
    private long errors;
    private long lastReport;

    SparseErrors(HostedCard card, IErrorReporter reporter, Environment environment) {
        this.card = card;
        this.reporter = reporter;
        this.environment = environment;
    }

    void report(Supplier<Throwable> error) {
        long now = environment.nanos();
        if (++errors <= REPORTED_AT_ONCE || now - lastReport > NANOS_BETWEEN_LATER_REPORTS) {
            lastReport = now;
            card.report(reporter, error.get());
        }
    }
}
