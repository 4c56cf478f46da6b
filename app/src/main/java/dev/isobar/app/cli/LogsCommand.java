package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogBatch;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.logs.LogFollower;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.deploy.RunLogs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Prints the newest entries of a topology's worker logs, merged by time.")
final class LogsCommand extends Subcommand {
    private static final int BACKLOG_BYTES = 256 << 10;
    private static final int MAX_ENTRIES = 10_000;
    private static final Duration POLL = Duration.ofSeconds(1);

    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(
            index = "0",
            paramLabel = "TOPOLOGY",
            description = "A topology's name, or the id of any of its runs, also one that has ended.")
    String nameOrId = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "COMPONENT", description = "Only what this component wrote.")
    @Nullable
    String component;

    @Option(
            names = {"-f", "--follow"},
            description = "Goes on printing new entries until Ctrl+C.")
    boolean follow;

    @Option(
            names = "--level",
            paramLabel = "LEVEL",
            description = "Only entries at least this severe: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Level level;

    @Option(names = "--search", paramLabel = "TEXT", description = "Only entries with this text, in any case.")
    String text = "";

    @Option(
            names = "--match-case",
            description = "Searches for the text as it is written, which log viewers can do where the files are.")
    boolean matchCase;

    @Option(
            names = {"-n", "--entries"},
            paramLabel = "N",
            description = "How many entries at most, without -f. By default 1000.")
    int entries = 1_000;

    @Option(names = "--download", paramLabel = "DIR", description = "Saves all the log files in a new folder instead.")
    @Nullable
    Path download;

    @Option(names = "--previous", description = "Reads the run before, such as one that was rolled back.")
    boolean previous;

    @Option(names = "--runs", description = "Lists the runs whose logs the cluster still has instead.")
    boolean listRuns;

    @Override
    public Integer call() throws Exception {
        TargetCluster target = options.connect(environment());
        return exitStatus(withWorkflows(workflows -> {
            if (listRuns) {
                printRuns(workflows.runLogs().withLogs(target, nameOrId));
                return true;
            }
            Optional<TopologySummary> running = target.find(nameOrId);
            String id = running.isPresent() && !previous
                    ? running.get().id()
                    : workflows.runLogs().choose(target, nameOrId, previous).id();
            boolean isRunning = running.filter(now -> now.id().equals(id)).isPresent();
            if (!isRunning) {
                console.note("These are the logs of " + id + ", which has ended.");
            }
            return read(target.cluster(), id, isRunning);
        }));
    }

    private void printRuns(List<RunLogs.Run> runs) {
        ConsoleTable table = new ConsoleTable(3, "RUN", "SUBMITTED", "DEPLOY");
        runs.forEach(run -> table.add(
                run.id(),
                run.submitted().toString(),
                run.failure().map(why -> "failed: " + why).orElse("")));
        console.print(runs.isEmpty() ? "The cluster has no logs of \"" + nameOrId + "\"." : table.toString());
    }

    private boolean read(Cluster cluster, String id, boolean isRunning) throws Exception {
        if (entries < 1 || entries > MAX_ENTRIES) {
            throw new UsageException("--entries takes 1 to " + MAX_ENTRIES + ". For everything, use --download.");
        }
        if (download != null) {
            return download(cluster.logs(), id, download);
        }
        if (component != null && isRunning) {
            List<String> known = cluster.read(id).components().stream()
                    .map(ComponentReading::id)
                    .toList();
            if (!known.contains(component)) {
                throw new ClusterException("\"" + nameOrId + "\" has no component \"" + component + "\". It has "
                        + String.join(", ", known) + ".");
            }
        }
        LogFilter filter = new LogFilter(Optional.ofNullable(component), Optional.ofNullable(level), text, matchCase);
        if (follow && isRunning) {
            follow(cluster.logs().follow(id, BACKLOG_BYTES), filter);
            return true;
        }
        LogBatch found = cluster.logs().search(id, filter, entries);
        if (found.more()) {
            console.note("Older entries are left out.");
        }
        found.entries().forEach(this::print);
        found.failures().forEach(failure -> console.note(String.valueOf(failure.getMessage())));
        return found.failures().isEmpty();
    }

    /** Ends with the process, or when nothing reads the output any more. */
    private void follow(LogFollower follower, LogFilter filter) throws ClusterException, InterruptedException {
        Set<String> failing = Set.of();
        while (!environment().out().checkError()) {
            LogBatch batch = follower.poll();
            batch.entries().stream().filter(filter::matches).forEach(this::print);
            Set<String> failures = batch.failures().stream()
                    .map(failure -> String.valueOf(failure.getMessage()))
                    .collect(Collectors.toSet());
            failures.stream().filter(Predicate.not(failing::contains)).forEach(console::note);
            failing = failures;
            Thread.sleep(batch.more() ? 0 : POLL.toMillis());
        }
    }

    private void print(LogEntry entry) {
        console.print(entry.position().file().worker() + " " + entry.text());
    }

    private boolean download(Logs logs, String id, Path folder) throws Exception {
        if (Files.exists(folder)) {
            throw new UsageException(folder + " exists. Name a new folder, so that nothing is overwritten.");
        }
        List<LogFile> files = logs.list(id);
        Files.createDirectories(folder);
        for (LogFile file : files) {
            // The cluster chooses these names, so they are sanitized to stay inside the folder.
            Path target = folder.resolve((file.worker() + "-" + file.name()).replaceAll("[^\\w.-]", "-"));
            logs.download(file, target);
            console.print(target.toString());
        }
        return true;
    }
}
