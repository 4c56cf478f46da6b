package dev.isobar.app.doctor;

import dev.isobar.app.monitor.Watched;
import dev.isobar.app.run.Designs;
import dev.isobar.cluster.doctor.Design;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.doctor.Treatment;
import dev.isobar.cluster.live.LiveTopology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Examines each new look at the topology in front, and follows a change of executors through to its report. */
final class Consultation {
    private final ObjectProperty<Optional<Diagnosis>> diagnosis = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Report>> report = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Patient> patient = Optional.empty();
    private Optional<Course> course = Optional.empty();
    private OptionalDouble target = OptionalDouble.empty();

    /** {@code lines} are before and after, and empty until the topology has settled. */
    record Report(String changes, List<String> lines) {}

    private record Patient(Watched watched, Design design, Observation seen) {}

    private record Course(Watched watched, Treatment treatment, List<String> lines) {
        /** A redeploy gives it another id, and perhaps another page. */
        boolean isOf(Watched other) {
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

    void see(Watched watched, LiveTopology live) {
        patient = Optional.of(patient.filter(known -> known.watched().is(watched))
                .map(known -> new Patient(watched, known.design(), known.seen().and(live)))
                .orElseGet(() -> new Patient(watched, Designs.of(live.reading().config()), Observation.of(live))));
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

    void follow(Watched watched, Treatment treatment) {
        course = Optional.of(new Course(watched, treatment, List.of()));
        examine();
    }

    void dismissReport() {
        course = Optional.empty();
        examine();
    }

    private void examine() {
        Optional<Diagnosis> now = patient.map(known -> Doctor.examine(known.seen(), known.design(), target));
        Optional<Course> shown = course.filter(
                one -> patient.filter(known -> one.isOf(known.watched())).isPresent());
        Optional<Course> finished = shown.filter(one -> one.lines().isEmpty())
                .flatMap(one -> now.flatMap(one.treatment()::after)
                        .map(after -> new Course(
                                one.watched(), one.treatment(), one.treatment().report(after))));
        if (finished.isPresent()) {
            course = finished;
        }
        diagnosis.set(now);
        report.set(
                finished.or(() -> shown).map(one -> new Report(one.treatment().changes(), one.lines())));
    }
}
