package dev.isobar.engine.host;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One task's open source. After a failure it reopens the source at the acked prefixes. */
final class SourceReader {
    private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /**
     * This many consecutive failures end the worker, unless they are network errors, so that the topology does not look
     * healthy.
     */
    private static final int MOST_FAILURES = 3;

    private static final Optional<Source.Item> IDLE = Optional.of(new Source.Idle());

    private final Source source;
    private final Task task;
    private final Supplier<Source.Start> start;
    private final Environment environment;
    private Source.@Nullable Records records;
    private int failures;
    private long failedAt;

    SourceReader(Source source, Task task, Supplier<Source.Start> start, Environment environment) {
        this.source = source;
        this.task = task;
        this.start = start;
        this.environment = environment;
    }

    Source.@Nullable Records records() {
        return records;
    }

    boolean isPaused() {
        return records == null && failures > 0 && environment.nanos() - failedAt < PAUSE_NANOS;
    }

    /** Empty at the end of the input. */
    Optional<Source.Item> next() {
        try {
            if (records == null) {
                records = source.open(task, start.get());
            }
            return records.next();
        } catch (IOException e) {
            return failed(e);
        }
    }

    /** Call for each new record, to reset the count of failures. */
    void succeeded() {
        failures = 0;
    }

    private Optional<Source.Item> failed(IOException failure) {
        failedAt = environment.nanos();
        if (++failures >= MOST_FAILURES && !Outages.isUnreachable(failure)) {
            throw new UncheckedIOException(
                    task.secrets().conceal(String.valueOf(failure.getMessage())),
                    new IOException(task.secrets().conceal(failure)));
        }
        try {
            close();
        } catch (IOException closing) {
            failure.addSuppressed(closing);
        }
        return failures == 1 ? Optional.of(new Source.Outage(failure)) : IDLE;
    }

    void close() throws IOException {
        Source.Records open = records;
        records = null;
        if (open != null) {
            open.close();
        }
    }
}
