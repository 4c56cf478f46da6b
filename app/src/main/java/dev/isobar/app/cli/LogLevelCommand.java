package dev.isobar.app.cli;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.schema.Durations;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "log-level", description = "Changes a logger's level in all of a topology's workers, for a while.")
final class LogLevelCommand extends TopologyCommand {
    @Parameters(index = "1", paramLabel = "LEVEL", description = "${COMPLETION-CANDIDATES}.")
    Level level = Level.INFO;

    @Option(names = "--logger", paramLabel = "NAME", description = "A class or package. By default, all of them.")
    String logger = "ROOT";

    @Option(names = "--for", paramLabel = "TIME", description = "When it changes back. By default 5m.")
    Duration time = Duration.ofMinutes(5);

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws ClusterException {
        workflows.control().setLogLevel(target, topology, logger, level, time);
        console.print(logger + " logs at " + level + " for " + Durations.spell(time) + " in "
                + target.describe(topology.name()) + ".");
        return true;
    }
}
