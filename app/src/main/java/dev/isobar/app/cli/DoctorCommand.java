package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.PendingResize;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.doctor.Sizing;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.schema.Durations;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.doctor.Examination;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Says what is wrong with a topology, and what to do.")
final class DoctorCommand extends TopologyCommand {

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

    @Option(names = "--check", description = "Exits with 1 unless the topology is healthy, idle or paused.")
    boolean check;

    @Option(names = "--json", description = "Prints the result as one JSON document.")
    boolean json;

    @Mixin
    SizingOptions sizingOptions = new SizingOptions();

    private OptionalDouble rate = OptionalDouble.empty();

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        Cluster cluster = target.cluster();
        String asked = targetRate;
        if (asked != null) {
            rate = OptionalDouble.of(UsageException.ifRefused(() -> Sizing.parseTarget(asked)));
        }
        if (apply) {
            sizingOptions.check(cluster, topology);
        }
        Diagnosis before = examine(target, topology);
        if (!json) {
            console.print(DoctorReport.text(before));
        }
        Optional<Sizing> sizing =
                before.sizing().filter(sized -> apply && !sized.changes().isEmpty());
        Optional<SizingOptions.Resized> resized = sizing.isPresent()
                ? sizingOptions.apply(sizing.get(), target, topology, workflows, console)
                : Optional.empty();
        if (resized.isPresent()) {
            return report(cluster, before, resized.get());
        }
        boolean judged = before.performance().isPresent() && !before.isBundled();
        if (apply && sizing.isEmpty()) {
            console.note("There is nothing to apply: "
                    + (judged ? "no bolt would gain from more executors." : "the rates could not be judged."));
        }
        if (json) {
            console.note(before.unjudged());
            console.json(DoctorReport.of(before));
        }
        return sizing.isEmpty() && (!apply || judged) && passes(before);
    }

    private boolean passes(Diagnosis diagnosis) {
        return !check || VerdictReport.passesCheck(diagnosis.verdict());
    }

    private Diagnosis examine(TargetCluster target, TopologySummary topology)
            throws ClusterException, InterruptedException {
        console.note("Watching " + target.describe(topology.name()));
        Examination examination = new Examination(target.cluster(), topology, rate);
        if (time == null) {
            examination.awaitJudgement(apply);
            if (check) {
                examination.awaitVerdict();
            }
        } else if (examination.watchFor(time)) {
            console.note("The watch was too short for two reports, so the rates are means over up to 10 minutes.");
        }
        return examination.diagnosis();
    }

    private boolean report(Cluster cluster, Diagnosis before, SizingOptions.Resized resized)
            throws ClusterException, InterruptedException, IOException {
        PendingResize resize = new PendingResize(
                before.performance().orElseThrow(),
                resized.executors(),
                before.sizing().orElseThrow().target());
        console.note("Waiting for it to run steadily");
        Examination examination = new Examination(cluster, resized.running(), rate);
        examination.awaitSteady(resize);
        Diagnosis after = examination.diagnosis();
        Optional<Performance> performance = resize.after(after);
        if (json) {
            console.json(DoctorReport.of(before, resized.executors(), after));
        } else {
            performance.ifPresent(known -> console.print("\n" + String.join("\n", resize.report(known))));
            console.print("\n" + DoctorReport.text(after));
        }
        if (performance.isEmpty()) {
            console.note("It has not run steadily with the new executors within "
                    + Durations.spell(Examination.LONGEST_WAIT) + ".");
        }
        return performance.isPresent() && passes(after);
    }
}
