package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Prints a line of counts now and then, and each error when it is first seen. */
final class ProgressPrinter {
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(2);

    private final Console console;
    private Set<String> errorsShown = Set.of();
    private String lastCounts = "";
    private Instant lastAt = Instant.EPOCH;

    ProgressPrinter(Console console) {
        this.console = console;
    }

    void show(LiveTopology live) {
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
                        .mapToObj(acked -> String.format(Locale.ROOT, "%s %,d", component.id(), acked)))
                .collect(joining(", "));
        Instant now = live.reading().takenAt();
        if (!counts.isEmpty() && !counts.equals(lastCounts) && now.isAfter(lastAt.plus(BETWEEN_COUNTS))) {
            console.note("Acked: " + counts);
            lastCounts = counts;
            lastAt = now;
        }
    }
}
