package dev.isobar.engine.checkpoint;

import dev.isobar.api.Sink;
import java.io.IOException;
import java.util.List;

/**
 * Settles whose fault a {@link Sink.UnclearFailure} is. It is the row's if the row keeps failing, and fails again just
 * after the service has taken another. So an outage rejects nothing, however long it lasts.
 */
final class FailureAttribution {
    /** So many that a service which fails now and then does not get a good row rejected. */
    static final int FAILURES_BEFORE_A_TRIAL = 5;

    /** The rows that wait behind the failing one. */
    interface Waiting {
        /** Writes one out of turn, and returns whether the service took it. Each trial picks another. */
        boolean writeOne(int trial) throws IOException;
    }

    /** One try at the rows in question. */
    interface Attempt {
        List<Sink.Refusal> write() throws IOException;
    }

    private int failures;

    List<Sink.Refusal> write(Attempt attempt, Waiting waiting) throws IOException {
        List<Sink.Refusal> refusals;
        try {
            refusals = attempt.write();
        } catch (Sink.UnclearFailure e) {
            if (++failures < FAILURES_BEFORE_A_TRIAL || !waiting.writeOne(failures - FAILURES_BEFORE_A_TRIAL)) {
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
