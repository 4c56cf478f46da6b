package dev.isobar.cluster.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.doctor.Finding;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.replay.BundledRun;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** What is made of Storm's own numbers while records travel in bundles. */
class BundleCountsTest {
    private final BundledRun run = new BundledRun();

    @Test
    void singleRecordsAreNotMarked() {
        LiveTopology live = run.run(20, 100, 0);

        assertThat(live.bundled()).isFalse();
        assertThat(live.wires()).noneMatch(LiveWire::bundled);
        assertThat(live.verdict().reason()).isEqualTo("100 records a second are acked.");
    }

    @Test
    void bundlesCountAsMarkedTuplesOfTheirRecordsStream() {
        run.run(10, 100, 0);
        LiveTopology live = run.run(20, 0, 500);
        LiveComponent parse = live.component("parse").orElseThrow();
        LiveWire wire = live.wire(BundledRun.IN, "parse").orElseThrow();

        assertThat(live.components())
                .allMatch(card -> card.bundled() && card.rates().bundled());
        assertThat(parse.reading().outputs()).containsOnlyKeys("default", "errors");
        assertThat(parse.reading().counts().acked()).hasValue(11_000);
        assertThat(parse.rates().load()).hasValueCloseTo(0.95, within(1e-6));
        assertThat(wire.bundled()).isTrue();
        assertThat(wire.count()).hasValue(11_000);
        assertThat(wire.rate()).hasValueCloseTo(500.0, within(1e-6));
        assertThat(live.verdict().cause()).isEqualTo(Verdict.Cause.PROGRESSING);
        assertThat(live.verdict().reason()).isEqualTo("500 tuples a second are acked, among them bundles of records.");
    }

    @Test
    void afterTheLastBundleTheCountsStayMarkedAndTheRatesAreOfRecordsAgain() {
        run.run(10, 0, 500);

        assertThat(run.run(20, 30, 0).components())
                .allMatch(card -> card.bundled() && !card.rates().bundled());
    }

    @Test
    void theDoctorFindsABusyBoltAndComparesNoBundlesWithRecords() {
        Diagnosis diagnosis = examine(500);

        assertThat(diagnosis.findings())
                .extracting(Finding::evidence)
                .singleElement()
                .asString()
                .startsWith("parse is the bottleneck")
                .contains("500 tuples/s")
                .doesNotContain("offered");
        assertThat(diagnosis.sizing()).isEmpty();
        assertThat(diagnosis.unjudged()).contains("bundle");
    }

    @Test
    void theDoctorDoesNotTakeFewBundlesForAMissedOffer() {
        Diagnosis diagnosis = examine(100);

        assertThat(diagnosis.findings()).isEmpty();
        assertThat(diagnosis.performance().orElseThrow().missedOffer()).isEmpty();
        assertThat(diagnosis.summary()).isEqualTo("Nothing found so far");
    }

    private Diagnosis examine(int bundlesPerSecond) {
        Observation observation = Observation.of(run.run(1, 0, bundlesPerSecond));
        for (int second = 0; second < 40; second++) {
            observation = observation.and(run.run(1, 0, bundlesPerSecond));
        }
        DrawingFacts facts = new DrawingFacts(Map.of(
                "in", new DrawingFacts.ComponentFacts(DrawingFacts.Work.INLINE, false, OptionalDouble.of(50_000))));
        return Doctor.examine(observation, facts, OptionalDouble.of(100_000));
    }
}
