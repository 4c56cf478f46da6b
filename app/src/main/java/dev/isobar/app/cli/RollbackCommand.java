package dev.isobar.app.cli;

import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.deploy.Rollback;
import dev.isobar.workflows.deploy.SubmitResult;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Runs a topology's previous build again, from the state that it had when it was replaced.",
        footer = SubmitReport.EXIT_STATUSES)
final class RollbackCommand extends Subcommand {
    @Option(
            names = "--cluster",
            required = true,
            paramLabel = "NAME",
            description = "A cluster's profile; see isobar cluster.")
    String clusterName = "";

    @Parameters(index = "0", paramLabel = "TOPOLOGY", description = "A topology's name or id.")
    String nameOrId = "";

    @Option(names = "--json", description = "Prints the result as one JSON document.")
    boolean json;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Mixin
    DrainOption drain = new DrainOption();

    @Mixin
    ProvingOption proving = new ProvingOption();

    @Override
    public Integer call() throws Exception {
        TargetCluster target = ClusterOptions.connect(environment(), clusterName);
        return withWorkflows(workflows -> {
            Rollback.Prepared rollback = workflows.rollback().prepare(target, nameOrId);
            if (!confirmation.confirm(
                    "Roll back " + target.describe(rollback.name()) + "? " + rollback.consequence(), console)) {
                return ExitCode.SOFTWARE;
            }
            SubmitResult back = rollback.run(drain.orElse(rollback.usualDrain()), proving.orUsual(), console.steps());
            return SubmitReport.of(back, clusterName, List.of())
                    .print(console, json, "Rolled back to " + back.running().id() + " on " + clusterName + ".");
        });
    }
}
