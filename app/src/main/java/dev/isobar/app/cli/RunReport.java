package dev.isobar.app.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.workflows.sandbox.ForegroundRun;
import dev.isobar.workflows.sandbox.RejectedRecords;
import dev.isobar.workflows.sandbox.RunCompletion.Outcome;
import dev.isobar.workflows.sandbox.SandboxRun;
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

    private static final String FLUSHED = "Its open windows were closed, and their results written.";
    private static final String HOW_TO_FLUSH =
            " To go on, run it with --continue. To write them now, which ends its state, use --continue --flush --for 0s.";

    static RunReport of(ForegroundRun.Result result) throws IOException {
        SandboxRun run = result.runs().get(0);
        LiveTopology live = result.live();
        Outcome outcome = result.outcome();
        String windows = result.open()
                .map(open -> open.sentence() + (open.canBeFlushed() ? HOW_TO_FLUSH : ""))
                .orElse(FLUSHED);
        List<ComponentReading> components = live.reading().components();
        List<Path> files = new ArrayList<>();
        for (SandboxRun each : result.runs()) {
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
