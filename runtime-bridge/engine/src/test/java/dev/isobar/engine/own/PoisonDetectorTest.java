package dev.isobar.engine.own;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Secrets;
import dev.isobar.engine.own.PoisonDetector.Cause;
import dev.isobar.engine.own.PoisonDetector.Verdict;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PoisonDetectorTest {
    private static final int NEVER = -1;

    private final Exception bad = new NumberFormatException();
    private final Exception away = new IOException();
    private final Exception vague = new IllegalStateException();
    private long nanos;
    private final PoisonDetector detector = new PoisonDetector(() -> nanos);

    private Verdict fail(Object record, Exception cause) {
        return detector.failed(record, new Cause().set(cause, Secrets.NONE));
    }

    /** The number of the try at which it is rejected. */
    private int tries(Object record, Exception cause, Runnable between) {
        for (int attempt = 1; attempt <= 1_000; attempt++) {
            if (fail(record, cause) == Verdict.REJECT) {
                detector.rejected(record);
                return attempt;
            }
            between.run();
        }
        return NEVER;
    }

    @Test
    void aRecordsOwnFaultRejectsItOnceEvenWithNoOtherRecordToGoBy() {
        assertThat(tries("a", bad, () -> {})).isEqualTo(PoisonDetector.TRIES);
        assertThat(fail("a", bad)).isEqualTo(Verdict.DROP);
    }

    @Test
    void anOutageRejectsNothingEvenWhileOtherRecordsSucceed() {
        assertThat(tries("a", away, () -> detector.succeeded("other"))).isEqualTo(NEVER);
    }

    @Test
    void whatFollowsAnOutageIsNotTheRecordsFaultUntilSomethingSucceeds() {
        fail("a", away);
        assertThat(tries("b", new NullPointerException(), () -> {})).isEqualTo(NEVER);

        detector.succeeded("a");
        assertThat(tries("b", new NullPointerException(), () -> {})).isBetween(1, PoisonDetector.TRIES);
    }

    @Test
    void anUnclearFailureCountsOnlyWhileOthersSucceed() {
        detector.succeeded("before");
        assertThat(tries("a", vague, () -> {})).isEqualTo(NEVER);
        assertThat(tries("b", vague, () -> detector.succeeded("other"))).isEqualTo(PoisonDetector.TRIES_IF_UNCLEAR);
    }

    @Test
    void aRecordThatFailedAmongSuccessesIsRejectedAfterTheInputHasGoneQuiet() {
        fail("a", vague);
        detector.succeeded("last");

        assertThat(1 + tries("a", vague, () -> {})).isEqualTo(PoisonDetector.TRIES_WHEN_QUIET);
    }

    @Test
    void butNotWhileNewRecordsFailToo() {
        fail("a", vague);
        detector.succeeded("last");

        assertThat(tries("a", vague, () -> fail("b", vague))).isEqualTo(NEVER);
    }

    @Test
    void aServiceThatComesBackForAMomentRejectsNothing() {
        for (int round = 0; round < 100; round++) {
            for (int record = 0; record < 10; record++) {
                assertThat(fail(record, vague)).isEqualTo(Verdict.REPLAY);
            }
            if (round == 20) {
                detector.succeeded("lucky");
            }
        }
    }

    @Test
    void oneExceptionForAWholeBatchBlamesNoneOfItsRecords() {
        for (int round = 0; round < 100; round++) {
            Cause shared = new Cause().set(bad, Secrets.NONE);
            assertThat(detector.failed("a", shared)).isEqualTo(Verdict.REPLAY);
            assertThat(detector.failed("b", shared)).isEqualTo(Verdict.REPLAY);
        }
    }

    @Test
    void whenItIsFullNewcomersWaitUntilOthersAreJudgedOrStale() {
        for (int record = 0; record < PoisonDetector.MOST_RECORDS; record++) {
            fail(record, bad);
        }
        assertThat(tries("new", bad, () -> {})).isEqualTo(NEVER);
        assertThat(1 + tries(7, bad, () -> {})).isEqualTo(PoisonDetector.TRIES);

        nanos += Duration.ofHours(1).toNanos();
        assertThat(tries("new", bad, () -> {})).isEqualTo(PoisonDetector.TRIES);
    }
}
