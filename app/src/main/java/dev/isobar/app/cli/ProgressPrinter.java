package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.pages.LivePages;
import dev.isobar.workflows.sandbox.ForegroundRun;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Prints a line of counts now and then, and each error and live page when it is first seen. */
final class ProgressPrinter implements ForegroundRun.Listener {
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(2);

    private final Console console;
    private final SandboxRun run;
    private final LivePages pages;
    private final Interruption interruption;
    private final Map<String, URI> pagesShown = new HashMap<>();
    private Set<String> errorsShown = Set.of();
    private String lastCounts = "";
    private Instant lastAt = Instant.EPOCH;

    ProgressPrinter(Console console, SandboxRun run, LivePages pages, Interruption interruption) {
        this.pages = pages;
        this.console = console;
        this.run = run;
        this.interruption = interruption;
    }

    @Override
    public boolean isStopping(Duration within) {
        return interruption.arrivesWithin(within);
    }

    @Override
    public void onReading(LiveTopology live) throws IOException {
        printPages(live.reading());
        Set<String> errors = new LinkedHashSet<>();
        for (ComponentReading component : live.reading().components()) {
            List<ReportedError> newestFirst = component.errors();
            for (int i = newestFirst.size() - 1; i >= 0; i--) {
                errors.add(component.id() + ": " + TopologyReport.headline(newestFirst.get(i)));
            }
        }
        errors.stream().filter(error -> !errorsShown.contains(error)).forEach(console::note);
        errorsShown = errors;

        String counts = TopologyReport.inFlowOrder(live).stream()
                .flatMap(component -> component.reading().counts().acked().stream()
                        .mapToObj(acked -> String.format(
                                Locale.ROOT, "%s %,d%s", component.id(), acked, component.bundled() ? " tuples" : "")))
                .collect(joining(", "));
        Instant now = live.reading().takenAt();
        if (!counts.isEmpty() && !counts.equals(lastCounts) && now.isAfter(lastAt.plus(BETWEEN_COUNTS))) {
            console.note("Acked: " + counts);
            lastCounts = counts;
            lastAt = now;
        }
    }

    private void printPages(TopologyReading reading) throws IOException {
        try {
            pages.links(run.target(), reading).forEach((id, link) -> {
                if (!link.equals(pagesShown.put(id, link))) {
                    console.note("The live page of " + id + " is at " + link);
                }
            });
        } catch (ClusterException | WorkflowException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
