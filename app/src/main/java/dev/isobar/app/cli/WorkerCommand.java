package dev.isobar.app.cli;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.control.WorkerControl;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "worker",
        description = "Acts on one worker of a topology.",
        subcommands = {WorkerCommand.Threads.class, WorkerCommand.Restart.class})
final class WorkerCommand {
    abstract static class OfWorker extends TopologyCommand {
        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "HOST:PORT",
                description = "Needed if there are several workers.")
        Optional<String> name = Optional.empty();

        WorkerSlot worker(TargetCluster target, TopologySummary topology) throws ClusterException {
            return WorkerControl.find(target.cluster(), topology, name);
        }
    }

    @Command(name = "threads", description = "Prints a thread dump of a worker.")
    static final class Threads extends OfWorker {
        @Override
        boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
            WorkerSlot worker = worker(target, topology);
            console.note("Asking the supervisor of " + worker);
            LogFile dump = workflows.workers().dumpThreads(target, topology, worker);
            Logs logs = target.cluster().logs();
            for (LogPage page = logs.read(dump, 0, Logs.MAX_PAGE_BYTES);
                    !page.lines().isEmpty();
                    page = logs.read(dump, page.end(), Logs.MAX_PAGE_BYTES)) {
                console.print(page.text());
            }
            return true;
        }
    }

    @Command(name = "restart", description = "Kills a worker, which its supervisor then starts again.")
    static final class Restart extends OfWorker {
        @Mixin
        ConsoleConfirmation confirmation = new ConsoleConfirmation();

        @Override
        boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
            WorkerSlot worker = worker(target, topology);
            if (!workflows.workers().restart(target, topology, worker, confirmation.on(console))) {
                return false;
            }
            console.print("Restarted the worker " + worker + " of " + target.describe(topology.name()) + ".");
            return true;
        }
    }
}
