package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.doctor.PendingResize;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.doctor.Sizing;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.Durations;
import dev.isobar.workflows.Designs;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Says what is wrong with a topology, and what to do.")
final class DoctorCommand extends TopologyCommand {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** Long enough to see an error recur. */
    private static final Duration USUAL_WATCH = Duration.ofSeconds(15);

    /** On stock settings, a new worker's second report comes after more than a minute. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description = "Watches this long. By default 15s, and then until the rates can be judged.")
    @Nullable
    Duration time;

    @Option(
            names = "--target-rate",
            paramLabel = "N",
            description = "Sizes every bolt for this many tuples per second, over all spouts.")
    @Nullable
    String targetRate;

    @Option(
            names = "--apply",
            description = "Gives the bolts the executors that they need, and reports before and after.")
    boolean apply;

    @Option(names = "--json", description = "Prints the result as one JSON document.")
    boolean json;

    @Mixin
    SizingOptions resize = new SizingOptions();

    private OptionalDouble target = OptionalDouble.empty();

    @Override
    boolean act(Cluster cluster, TopologySummary topology) throws Exception {
        String asked = targetRate;
        if (asked != null) {
            target = OptionalDouble.of(UsageException.ifRefused(() -> Sizing.parseTarget(asked)));
        }
        if (apply) {
            resize.check(cluster, topology);
        }
        Diagnosis before = examine(cluster, topology);
        if (!json) {
            console().print(DoctorReport.text(before));
        }
        Optional<Sizing> sizing =
                before.sizing().filter(sized -> apply && !sized.changes().isEmpty());
        Optional<SizingOptions.Done> done = sizing.isPresent()
                ? with(workflows -> resize.to(sizing.get(), options.target(cluster), topology, workflows, console()))
                : Optional.empty();
        if (done.isPresent()) {
            return report(cluster, before, done.get());
        }
        if (apply && sizing.isEmpty()) {
            console()
                    .note("There is nothing to apply: "
                            + (before.measure().isPresent()
                                    ? "no bolt would gain from more executors."
                                    : "the rates could not be judged."));
        }
        if (json) {
            console().note(before.unjudged());
            console().json(DoctorReport.of(before));
        }
        return sizing.isEmpty() && (!apply || before.measure().isPresent());
    }

    private Diagnosis examine(Cluster cluster, TopologySummary topology) throws ClusterException, InterruptedException {
        console().note("Watching " + both(cluster, topology));
        Examination watch = new Examination(cluster, topology);
        watch.until(time == null ? USUAL_WATCH : time, diagnosis -> false);
        if (time == null) {
            watch.until(
                    LONGEST_WAIT,
                    diagnosis ->
                            diagnosis.measure().filter(Performance::isSettled).isPresent()
                                    || (!apply && !diagnosis.findings().isEmpty())
                                    || !watch.isActive());
        } else if (watch.diagnosis().measure().isEmpty() && watch.useMeans()) {
            console().note("The watch was too short for two reports, so the rates are means over up to 10 minutes.");
        }
        return watch.diagnosis();
    }

    private boolean report(Cluster cluster, Diagnosis before, SizingOptions.Done done)
            throws ClusterException, InterruptedException, IOException {
        PendingResize resize = new PendingResize(
                before.measure().orElseThrow(),
                done.executors(),
                before.sizing().orElseThrow().target());
        console().note("Waiting for it to run steadily");
        Examination watch = new Examination(cluster, done.running());
        watch.until(
                LONGEST_WAIT,
                diagnosis ->
                        resize.after(diagnosis).filter(Performance::isSettled).isPresent());
        Diagnosis after = watch.diagnosis();
        Optional<Performance> measure = resize.after(after);
        if (json) {
            console().json(DoctorReport.of(before, done.executors(), after));
        } else {
            measure.ifPresent(known -> console().print("\n" + String.join("\n", resize.report(known))));
            console().print("\n" + DoctorReport.text(after));
        }
        if (measure.isEmpty()) {
            console()
                    .note("It has not run steadily with the new executors within " + Durations.spell(LONGEST_WAIT)
                            + ".");
        }
        return measure.isPresent();
    }

    /** A watch on one submission. */
    private final class Examination {
        private final TopologyWatch watch;
        private final DrawingFacts facts;
        private Observation seen;

        Examination(Cluster cluster, TopologySummary topology) throws ClusterException {
            watch = new TopologyWatch(cluster, topology.id());
            seen = Observation.of(watch.refresh());
            facts = Designs.of(seen.latest().reading().config());
        }

        Diagnosis diagnosis() {
            return Doctor.examine(seen, facts, target);
        }

        boolean isActive() {
            TopologyReading reading = seen.latest().reading();
            return reading.summary().status() == TopologyStatus.ACTIVE && !reading.ended();
        }

        void until(Duration longest, Predicate<Diagnosis> enough) throws ClusterException, InterruptedException {
            PollingDeadline deadline = new PollingDeadline(longest, POLL);
            while (!enough.test(diagnosis()) && deadline.pause()) {
                seen = seen.and(watch.refresh());
            }
        }

        /** Returns whether there are means to judge by. */
        boolean useMeans() throws ClusterException {
            boolean young = seen.latest().reading().summary().uptime().toMinutes() < 10;
            seen = seen.orMeans(watch.over(seen.latest(), young ? TimeWindow.ALL : TimeWindow.TEN_MINUTES));
            return diagnosis().measure().isPresent();
        }
    }
}
