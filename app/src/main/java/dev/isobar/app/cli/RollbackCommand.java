package dev.isobar.app.cli;

import dev.isobar.workflows.Rollback;
import dev.isobar.workflows.Submitted;
import dev.isobar.workflows.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Runs a topology's previous build again, from the state that it had when it was replaced.")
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
    Consent consent = new Consent();

    @Mixin
    Drain drain = new Drain();

    @Override
    public Integer call() throws Exception {
        Target target =
                new Target(clusterName, world().clusters().connect(ClusterOptions.profile(world(), clusterName)));
        return with(workflows -> {
            Rollback.Prepared rollback = workflows.rollback().prepare(target, nameOrId);
            if (!consent.to(
                    "Roll back " + target.describe(rollback.name()) + "? " + rollback.consequence(), console())) {
                return ExitCode.SOFTWARE;
            }
            Submitted back =
                    rollback.run(drain.orElse(rollback.usualDrain()), console().steps());
            return SubmitReport.of(back, clusterName)
                    .print(console(), json, "Rolled back to " + back.running().id() + " on " + clusterName + ".");
        });
    }
}
