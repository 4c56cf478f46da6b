package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.control.Rebalancing;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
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
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Mixin
    DrainOption drain = new DrainOption();

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        Duration wait = drain.of(target.cluster(), topology);
        Rebalance request = UsageException.ifRefused(
                () -> new Rebalance(workers == null ? OptionalInt.empty() : OptionalInt.of(workers), executors, wait));
        Optional<Rebalance.Result> assigned =
                workflows.rebalancing().run(target, topology, request, confirmation.on(console), console.steps());
        if (assigned.isEmpty()) {
            return false;
        }
        Rebalance.Result result = assigned.get();
        ConsoleTable table = new ConsoleTable(1, "COMPONENT", "EXECUTORS");
        result.executors().forEach((component, count) -> table.add(component, count.toString()));
        console.print("Workers: " + result.workers() + "\n" + table);
        if (!result.asRequested()) {
            console.note(Rebalancing.describe(request, result));
        }
        return result.asRequested();
    }
}
