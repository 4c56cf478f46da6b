package dev.isobar.app.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.app.cli.RunCompletion.Outcome;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.workflows.RejectedRecords;
import dev.isobar.workflows.SandboxRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How a run ended. Its fields, and those of the topology, are the JSON that {@code run} prints. */
record RunReport(
        boolean succeeded,
        String outcome,
        String summary,
        long rejected,
        List<String> deadLetterFiles,
        String logs,
        @JsonUnwrapped TopologyReport topology) {

    /**
     * @param runs the one that {@code live} shows, and then any that flushed it
     * @param windows what became of its open windows; empty if it had none
     */
    static RunReport of(List<SandboxRun> runs, LiveTopology live, Outcome outcome, String windows) throws IOException {
        SandboxRun run = runs.get(0);
        List<ComponentReading> components = live.reading().components();
        List<Path> files = new ArrayList<>();
        for (SandboxRun each : runs) {
            files.addAll(each.deadLetterFiles());
        }
        RejectedRecords rejections = RejectedRecords.in(live.reading(), run.drawing(), files);
        long rejected = rejections.count();
        boolean hadErrors =
                components.stream().anyMatch(component -> !component.errors().isEmpty());
        List<String> deadLetters = files.stream().map(Path::toString).toList();
        boolean succeeded = rejected == 0
                && deadLetters.isEmpty()
                && switch (outcome) {
                    case DONE -> true;
                    case TIME_UP, STOPPED -> !hadErrors;
                    case CRASH_LOOP, STALLED, NEVER_STARTED -> false;
                };

        List<String> summary = new ArrayList<>(List.of(sentence(outcome, hadErrors && rejected == 0)));
        if (live.restarts() > 0 && outcome != Outcome.CRASH_LOOP) {
            summary.add("A worker restarted, so the counts are not those of the whole run.");
        }
        Stream.of(windows, rejections.sentence())
                .filter(sentence -> !sentence.isEmpty())
                .forEach(summary::add);
        if (!succeeded && rejected == 0) {
            summary.add("The logs are in " + run.workerLogs());
        }
        return new RunReport(
                succeeded,
                TopologyReport.word(outcome),
                String.join(" ", summary),
                rejected,
                deadLetters,
                run.workerLogs().toString(),
                TopologyReport.of(live));
    }

    private static String sentence(Outcome outcome, boolean hadErrors) {
        return switch (outcome) {
            case DONE -> "Done.";
            case TIME_UP, STOPPED -> hadErrors ? "Stopped, with errors." : "Stopped.";
            case CRASH_LOOP -> "Failed: a worker keeps crashing.";
            case STALLED -> "Failed: nothing has been acked since the last error.";
            case NEVER_STARTED -> "Failed: the workers did not start.";
        };
    }
}
