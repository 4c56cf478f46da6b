package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.schema.Durations;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.deploy.Kill;
import dev.isobar.workflows.state.OpenWindows;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "kill", description = "Drains a topology and removes it. Returns once the cluster has accepted that.")
final class KillCommand extends Subcommand {
    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(index = "0", paramLabel = "TOPOLOGY", description = "A topology's name or id.")
    String nameOrId = "";

    @Option(
            names = "--flush",
            description =
                    "Then closes its open windows and writes their results, also after an earlier kill. Needs a profile with Nimbus.")
    boolean flush;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Mixin
    DrainOption drain = new DrainOption();

    @Override
    public Integer call() throws Exception {
        TargetCluster target = options.connect(environment());
        return exitStatus(
                withWorkflows(workflows -> flush ? flush(workflows.kill(), target) : kill(workflows.kill(), target)));
    }

    private boolean kill(Kill kill, TargetCluster target) throws Exception {
        TopologySummary topology = target.cluster().find(nameOrId);
        Duration wait = drain.of(target.cluster(), topology);
        Optional<OpenWindows> open = kill.kill(target, topology, wait, confirmation.on(console));
        if (open.isEmpty()) {
            return false;
        }
        console.print(
                "Killed " + target.describe(topology.name()) + ". Its workers stop in " + Durations.spell(wait) + ".");
        console.note(open.get().sentence());
        if (open.get().canBeFlushed()) {
            console.note("To write them now, which ends its state: isobar kill --flush --cluster %s %s"
                    .formatted(Objects.requireNonNullElse(options.name, "NAME"), topology.name()));
        }
        return true;
    }

    private boolean flush(Kill kill, TargetCluster target) throws Exception {
        boolean done = kill.flush(
                target, nameOrId, Optional.ofNullable(drain.time), confirmation.on(console), console.steps());
        if (done) {
            console.print("Flushed and killed " + target.describe(nameOrId) + ".");
        }
        return done;
    }
}
