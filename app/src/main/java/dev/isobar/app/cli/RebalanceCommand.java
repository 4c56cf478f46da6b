package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.workflows.StateAtRisk;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "rebalance",
        description = "Spreads a topology anew, and reads the result back. Needs a profile with Nimbus.")
final class RebalanceCommand extends TopologyCommand {
    @Option(
            names = {"-n", "--workers"},
            paramLabel = "N",
            description = "The new number of workers.")
    @Nullable
    Integer workers;

    @Option(
            names = {"-e", "--executors"},
            paramLabel = "COMPONENT=N",
            description = "A component's new number of executors.")
    Map<String, Integer> executors = new LinkedHashMap<>();

    @Mixin
    Consent consent = new Consent();

    @Mixin
    Drain drain = new Drain();

    @Override
    boolean act(Cluster cluster, TopologySummary topology) throws Exception {
        Deployer deployer = cluster.deployer();
        Duration wait = drain.of(cluster, topology);
        Rebalance request = UsageException.ifRefused(
                () -> new Rebalance(workers == null ? OptionalInt.empty() : OptionalInt.of(workers), executors, wait));
        TopologyReading reading = cluster.read(topology.id());
        request.check(reading);
        request.chainNotes(Chains.of(reading.config())).forEach(console()::note);
        if (!consent.to(
                "Rebalance " + both(cluster, topology) + "? " + new StateAtRisk(reading.config()).ofRebalance(),
                console())) {
            return false;
        }
        console().note("Draining for " + Durations.spell(wait) + ", then waiting for the new assignment");
        Rebalance.Result result = deployer.rebalance(topology, request);
        mark(options.key(cluster), topology, Mark.Kind.REBALANCED);
        Table table = new Table(1, "COMPONENT", "EXECUTORS");
        result.executors().forEach((component, count) -> table.add(component, count.toString()));
        console().print("Workers: " + result.workers() + "\n" + table);
        if (!result.asRequested()) {
            console().note("That is not what was asked for. The cluster may have too few free slots.");
        }
        return result.asRequested();
    }
}
