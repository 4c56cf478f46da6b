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

/** Examines each new look at the topology in front, and follows a change of executors through to its report. */
final class DiagnosisTracker {
    private final ObjectProperty<Optional<Diagnosis>> diagnosis = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Report>> report = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Patient> patient = Optional.empty();
    private Optional<Course> course = Optional.empty();
    private OptionalDouble target = OptionalDouble.empty();

    /** {@code lines} are before and after, and empty until the topology runs steadily. */
    record Report(String changes, List<String> lines) {}

    private record Patient(WatchedTopology watched, DrawingFacts facts, Observation seen) {}

    private record Course(WatchedTopology watched, PendingResize resize, Optional<Performance> after) {
        Course seeing(Diagnosis now) {
            return new Course(
                    watched,
                    resize,
                    after.filter(Performance::isSettled)
                            .or(() -> resize.after(now))
                            .or(() -> after));
        }

        /** A redeploy gives it another id, and perhaps another page. */
        boolean isOf(WatchedTopology other) {
            return watched.site().equals(other.site())
                    && watched.topology().name().equals(other.topology().name());
        }
    }

    /** Empty while nothing runs in front. */
    ObservableValue<Optional<Diagnosis>> diagnosis() {
        return diagnosis;
    }

    ObservableValue<Optional<Report>> report() {
        return report;
    }

    void see(WatchedTopology watched, LiveTopology live) {
        patient = Optional.of(patient.filter(known -> known.watched().is(watched))
                .map(known -> new Patient(watched, known.facts(), known.seen().and(live)))
                .orElseGet(() ->
                        new Patient(watched, DoctorDrawings.of(live.reading().config()), Observation.of(live))));
        examine();
    }

    void seeNothing() {
        patient = Optional.empty();
        examine();
    }

    void setTarget(OptionalDouble rate) {
        target = rate;
        examine();
    }

    void follow(WatchedTopology watched, PendingResize resize) {
        course = Optional.of(new Course(watched, resize, Optional.empty()));
        examine();
    }

    void dismissReport() {
        course = Optional.empty();
        examine();
    }

    private void examine() {
        Optional<Diagnosis> now = patient.map(known -> Doctor.examine(known.seen(), known.facts(), target));
        Predicate<Course> inFront =
                one -> patient.filter(known -> one.isOf(known.watched())).isPresent();
        course = course.map(one -> inFront.test(one) ? now.map(one::seeing).orElse(one) : one);
        diagnosis.set(now);
        report.set(course.filter(inFront)
                .map(one -> new Report(
                        one.resize().changes(),
                        one.after().map(one.resize()::report).orElse(List.of()))));
    }
}
