package dev.isobar.cluster.redeploy;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.redeploy.Proof.Result;
import dev.isobar.cluster.replay.BundledRun;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProofTrackerTest {
    private Optional<BuildEvidence> previous = Optional.empty();
    private Duration provingTime = ofSeconds(60);
    private int decidedAt;

    private static BuildEvidence seen(Cause cause, int uptime, long acked) {
        return seen(cause, uptime, acked, 0, 0);
    }

    private static BuildEvidence seen(Cause cause, int uptime, long acked, long failed, long rejected) {
        return new BuildEvidence(
                new Verdict(cause, Optional.of("db"), "The reason."),
                Optional.of(ofSeconds(uptime)).filter(any -> uptime > 0),
                0,
                acked + failed,
                acked,
                failed,
                false,
                false,
                acked > 0,
                Optional.of(new BuildEvidence.Rejections("parse", rejected, OptionalLong.of(rejected)))
                        .filter(any -> rejected > 0),
                Optional.empty());
    }

    /** Looks once a second until there is a result. */
    private Proof prove(IntFunction<BuildEvidence> atSecond) {
        ProofTracker tracker = new ProofTracker("shop", provingTime, previous);
        for (decidedAt = 1; decidedAt < 1_000; decidedAt++) {
            Optional<Proof> proof = tracker.update(atSecond.apply(decidedAt), ofSeconds(decidedAt));
            if (proof.isPresent()) {
                return proof.get();
            }
        }
        throw new AssertionError("It never ends");
    }

    @Test
    void theTimeCountsFromTheFirstRecord() {
        Proof proof = prove(at -> at < 20 ? seen(Cause.NO_INPUT, at, 0) : seen(Cause.PROGRESSING, at, at * 100L));

        assertThat(proof.sentence()).isEqualTo("Proven: it processed 8,000 records, and ran well for 60 s.");
        assertThat(decidedAt).isEqualTo(80);
    }

    @Test
    void anOldReportProvesNothingUntilTheNextComes() {
        provingTime = ofSeconds(5);

        Proof proof = prove(at -> seen(at < 120 ? Cause.STARTING : Cause.PROGRESSING, at / 60 * 60, at / 60 * 20L));

        assertThat(proof.result()).isEqualTo(Result.PROVEN);
        assertThat(decidedAt).isEqualTo(180);
    }

    @Test
    void aTimeInWhichItCannotBeSeenDoesNotCount() {
        prove(at -> seen(at > 10 && at <= 50 ? Cause.PROBE_UNHEARD : Cause.PROGRESSING, at, at));

        assertThat(decidedAt).isEqualTo(102);
    }

    @ParameterizedTest
    @EnumSource(names = {"PROBE_UNHEARD", "CLUSTER_UNREACHABLE", "STALE", "DEACTIVATED", "KILLED"})
    void whatCannotBeSeenOrWasStoppedIsNeitherProvenNorFailed(Cause cause) {
        assertThat(prove(at -> seen(at < 30 ? Cause.PROGRESSING : cause, at, at))
                        .result())
                .isEqualTo(Result.UNPROVEN);
    }

    @Test
    void aFaultEndsItAtOnce() {
        Proof proof = prove(at -> seen(at < 59 ? Cause.PROGRESSING : Cause.SINK_STALLED, at, at));

        assertThat(proof.fault().orElseThrow().phrase()).isEqualTo("sink stalled in db");
        assertThat(proof.sentence()).isEqualTo("\"shop\" failed. The reason.");
        assertThat(decidedAt).isEqualTo(59);
    }

    @Test
    void aFaultThatThePreviousBuildHadIsNotBlamedOnTheNewOneUnlessItIsACrash() {
        previous = Optional.of(seen(Cause.SINK_STALLED, 900, 0));
        assertThat(prove(at -> seen(Cause.SINK_STALLED, at, 0)).result()).isEqualTo(Result.UNPROVEN);
        assertThat(prove(at -> seen(Cause.TUPLES_FAILING, at, 0)).result()).isEqualTo(Result.FAILED);

        previous = Optional.of(seen(Cause.CRASH_LOOP, 1, 0));
        assertThat(prove(at -> seen(Cause.CRASH_LOOP, at, 0)).result()).isEqualTo(Result.FAILED);
    }

    @Test
    void aPreviousBuildThatStillGotRecordsThroughIsWorthGoingBackTo() {
        previous = Optional.of(seen(Cause.TUPLES_FAILING, 900, 700, 300, 0));

        assertThat(prove(at -> seen(Cause.TUPLES_FAILING, at, 0, at, 0)).result())
                .isEqualTo(Result.FAILED);
    }

    @Test
    void failingMoreThanThePreviousBuildIsAFailureThoughTheVerdictBearsIt() {
        IntFunction<BuildEvidence> oneInTen = at -> seen(Cause.PROGRESSING, at, at * 90L, at * 10L, 0);
        assertThat(prove(oneInTen).sentence()).contains("failed 600 of 6,000");

        previous = Optional.of(oneInTen.apply(900));
        assertThat(prove(oneInTen).result()).isEqualTo(Result.PROVEN);
    }

    @Test
    void tuplesThatTimedOutBeforeTheFirstAckAreForgiven() {
        assertThat(prove(at -> seen(Cause.PROGRESSING, at, at, 1_000, 0)).result())
                .isEqualTo(Result.PROVEN);
    }

    @Test
    void aFiniteInputProvesItWhenItEndsUnlessItWasEmpty() {
        assertThat(prove(at -> seen(Cause.FINISHED, at, 3)).sentence()).contains("3 records", "end of its input");
        assertThat(decidedAt).isOne();
        assertThat(prove(at -> seen(Cause.FINISHED, at, 0)).result()).isEqualTo(Result.UNPROVEN);
    }

    @Test
    void withNoInputItIsUnprovenUnlessOnlyAStartWasAsked() {
        assertThat(prove(at -> seen(Cause.NO_INPUT, at, 0)).sentence())
                .isEqualTo("\"shop\" is unproven: it has had no input in 60 s.");

        provingTime = Duration.ZERO;
        assertThat(prove(at -> seen(Cause.NO_INPUT, at, 0)).result()).isEqualTo(Result.STARTED);
        assertThat(decidedAt).isEqualTo(10);
    }

    @Test
    void aShortProvingTimeStillWaitsForASourceThatIsSlowToBegin() {
        provingTime = Duration.ofSeconds(1);

        assertThat(prove(at -> at < 40 ? seen(Cause.NO_INPUT, at, 0) : seen(Cause.PROGRESSING, at, at))
                        .result())
                .isEqualTo(Result.PROVEN);
    }

    @Test
    void recordsThatAllGoToDeadLettersAreNotProcessed() {
        IntFunction<BuildEvidence> rejectingAll = at -> seen(Cause.PROGRESSING, at, at * 50L, 0, at * 50L);
        assertThat(prove(rejectingAll).fault().orElseThrow().phrase()).isEqualTo("records rejected in parse");
        assertThat(decidedAt).isEqualTo(2);
        assertThat(prove(at -> seen(Cause.FINISHED, at, 2, 0, 2)).result()).isEqualTo(Result.UNPROVEN);

        previous = Optional.of(rejectingAll.apply(900));
        assertThat(prove(rejectingAll).result()).isEqualTo(Result.UNPROVEN);
    }

    @Test
    void aSlowStartIsWaitedFor() {
        assertThat(prove(at -> at < 170 ? seen(Cause.STARTING, 0, 0) : seen(Cause.PROGRESSING, at, at))
                        .result())
                .isEqualTo(Result.PROVEN);
    }

    @Test
    void aFewRejectsInEachBundleAreNoDeadEnd() {
        BundledRun run = new BundledRun();
        run.rejectsPerSecond = 2_000;

        Proof proof = prove(at -> BuildEvidence.of(run.run(1, 0, 500)));

        assertThat(proof.sentence()).matches("Proven: it processed [\\d,]+ tuples, among them bundles of records, .*");
        assertThat(proof.bundled()).isTrue();
    }

    @Test
    void rejectsOfBundlesWithNothingPassedOnLeaveItUnproven() {
        BundledRun run = new BundledRun();
        run.rejectsPerSecond = 2_000;
        run.passes = false;

        Proof proof = prove(at -> BuildEvidence.of(run.run(1, 0, 500)));

        assertThat(proof.result()).isEqualTo(Proof.Result.UNPROVEN);
        assertThat(proof.sentence()).contains("\"parse\" rejected", "only the probe can tell of how many");
    }

    @Test
    void theStepFromStormsBundlesToTheProbesRecordsIsNoFailure() {
        // The same 8,000 records failed at the start, in 8 bundles.
        Proof proof = prove(at -> {
            BuildEvidence seen = seen(Cause.PROGRESSING, at, at * (at < 30 ? 1L : 1_000L), at < 30 ? 8 : 8_000, 0);
            return new BuildEvidence(
                    seen.verdict(),
                    seen.uptime(),
                    0,
                    seen.emitted(),
                    seen.acked(),
                    seen.failed(),
                    at >= 30,
                    at < 30,
                    true,
                    Optional.empty(),
                    Optional.empty());
        });

        assertThat(proof.sentence()).isEqualTo("Proven: it processed 61,000 records, and ran well for 60 s.");
    }
}
