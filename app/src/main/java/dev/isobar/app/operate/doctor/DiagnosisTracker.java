package dev.isobar.app.operate.doctor;

import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.doctor.PendingResize;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.workflows.doctor.DoctorDrawings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Diagnoses the active page's topology after each poll, and reports its performance before and after a change of
 * executors.
 */
final class DiagnosisTracker {
    private final ObjectProperty<Optional<Diagnosis>> diagnosis = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Report>> report = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Observed> observed = Optional.empty();
    private Optional<TrackedResize> tracked = Optional.empty();
    private OptionalDouble target = OptionalDouble.empty();

    /** {@code lines} compare before and after, and are empty until the topology runs steadily. */
    record Report(String changes, List<String> lines) {}

    private record Observed(WatchedTopology watched, DrawingFacts facts, Observation observation) {}

    private record TrackedResize(WatchedTopology watched, PendingResize resize, Optional<Performance> after) {
        TrackedResize updatedWith(Diagnosis now) {
            return new TrackedResize(
                    watched,
                    resize,
                    after.filter(Performance::isSettled)
                            .or(() -> resize.after(now))
                            .or(() -> after));
        }

        /** Compares by cluster and name, since a redeploy gives the topology a new id. */
        boolean isOf(WatchedTopology other) {
            return watched.cluster().equals(other.cluster())
                    && watched.topology().name().equals(other.topology().name());
        }
    }

    /** Empty while the active page has no running topology. */
    ObservableValue<Optional<Diagnosis>> diagnosis() {
        return diagnosis;
    }

    ObservableValue<Optional<Report>> report() {
        return report;
    }

    void update(WatchedTopology watched, LiveTopology live) {
        observed = Optional.of(observed.filter(known -> known.watched().is(watched))
                .map(known ->
                        new Observed(watched, known.facts(), known.observation().and(live)))
                .orElseGet(() ->
                        new Observed(watched, DoctorDrawings.of(live.reading().config()), Observation.of(live))));
        examine();
    }

    void clear() {
        observed = Optional.empty();
        examine();
    }

    void setTarget(OptionalDouble rate) {
        target = rate;
        examine();
    }

    void follow(WatchedTopology watched, PendingResize resize) {
        tracked = Optional.of(new TrackedResize(watched, resize, Optional.empty()));
        examine();
    }

    void dismissReport() {
        tracked = Optional.empty();
        examine();
    }

    private void examine() {
        Optional<Diagnosis> now = observed.map(known -> Doctor.examine(known.observation(), known.facts(), target));
        Predicate<TrackedResize> isActive =
                change -> observed.filter(known -> change.isOf(known.watched())).isPresent();
        tracked = tracked.map(
                change -> isActive.test(change) ? now.map(change::updatedWith).orElse(change) : change);
        diagnosis.set(now);
        report.set(tracked.filter(isActive)
                .map(change -> new Report(
                        change.resize().changes(),
                        change.after().map(change.resize()::report).orElse(List.of()))));
    }
}
