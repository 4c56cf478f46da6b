package dev.isobar.app.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.app.cli.RunJudge.Outcome;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.workflows.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How a run ended. Its fields, and those of the topology, are the JSON that {@code run} prints. */
record RunReport(
        boolean succeeded,
        String outcome,
        String summary,
        long rejected,
        List<String> deadLetterFiles,
        String logs,
        @JsonUnwrapped TopologyReport topology) {

    static RunReport of(Run run, LiveTopology live, Outcome outcome) throws IOException {
        List<ComponentReading> components = live.reading().components();
        long rejected = components.stream()
                .mapToLong(component -> component.rejected().orElse(0))
                .sum();
        boolean hadErrors =
                components.stream().anyMatch(component -> !component.errors().isEmpty());
        List<String> deadLetters =
                run.deadLetterFiles().stream().map(Path::toString).toList();
        boolean succeeded = rejected == 0
                && deadLetters.isEmpty()
                && switch (outcome) {
                    case DONE -> true;
                    case TIME_UP, STOPPED -> !hadErrors;
                    case CRASH_LOOP, STALLED, NEVER_STARTED -> false;
                };

        List<String> summary = new ArrayList<>(List.of(sentence(outcome, hadErrors && rejected == 0)));
        if (live.restarts() > 0 && outcome != Outcome.CRASH_LOOP) {
            summary.add("A worker restarted, so some records may have been handled twice.");
        }
        if (rejected > 0) {
            summary.add(String.format(
                    Locale.ROOT, "%,d %s rejected.", rejected, rejected == 1 ? "record was" : "records were"));
        }
        deadLetters.forEach(file -> summary.add("See " + file));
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
