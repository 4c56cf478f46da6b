package dev.isobar.engine.checkpoint;

import dev.isobar.api.Sink;
import java.io.IOException;
import java.util.List;

/**
 * Decides whether a {@link Sink.UnclearFailure} is the fault of the row or of the service. The row is rejected only if it
 * keeps failing, and fails again right after the service has accepted another row. So an outage rejects nothing, however
 * long it lasts.
 */
final class FailureAttribution {
    /** High enough that a service with occasional failures does not get a good row rejected. */
    static final int FAILURES_BEFORE_A_TEST_WRITE = 5;

    /** The rows that wait behind the failing one. */
    interface Waiting {
        /**
         * Writes one waiting row out of turn, and returns whether the service accepted it. Each {@code attempt} picks
         * another row.
         */
        boolean writeOne(int attempt) throws IOException;
    }

    /** One attempt to write the batch. */
    interface Attempt {
        List<Sink.Refusal> write() throws IOException;
    }

    private int failures;

    List<Sink.Refusal> write(Attempt attempt, Waiting waiting) throws IOException {
        List<Sink.Refusal> refusals;
        try {
            refusals = attempt.write();
        } catch (Sink.UnclearFailure e) {
            if (++failures < FAILURES_BEFORE_A_TEST_WRITE
                    || !waiting.writeOne(failures - FAILURES_BEFORE_A_TEST_WRITE)) {
                throw e;
            }
            refusals = lastTry(attempt);
        }
        failures = 0;
        return refusals;
    }

    private static List<Sink.Refusal> lastTry(Attempt attempt) throws IOException {
        try {
            return attempt.write();
        } catch (Sink.UnclearFailure e) {
            return List.of(new Sink.Refusal(0, e.getMessage() + " to this record, though it takes others"));
        }
    }
}
