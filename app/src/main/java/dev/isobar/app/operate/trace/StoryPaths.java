package dev.isobar.app.operate.trace;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.diagram.RecordPath;
import dev.isobar.app.canvas.diagram.RecordPath.Fate;
import dev.isobar.model.Wire;
import dev.isobar.workflows.trace.RowText;
import dev.isobar.workflows.trace.Story;
import dev.isobar.workflows.trace.StoryStop;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sums a story up for the canvas, which has one stop for each card. */
final class StoryPaths {
    private StoryPaths() {}

    static RecordPath of(Story story) {
        Map<String, RecordPath.Stop> cards = new LinkedHashMap<>();
        story.stops().stream()
                .collect(groupingBy(StoryStop::card, LinkedHashMap::new, Collectors.toList()))
                .forEach((card, stops) -> cards.put(card, summary(stops)));
        return new RecordPath(
                cards,
                story.stops().stream()
                        .filter(StoryStop::arrived)
                        .flatMap(stop -> stop.from().stream()
                                .map(from -> new Wire.Id(from.component(), from.stream(), stop.card())))
                        .collect(toSet()));
    }

    private static RecordPath.Stop summary(List<StoryStop> stops) {
        StoryStop gravest =
                stops.stream().max(Comparator.comparing(StoryPaths::fate)).orElseThrow();
        long alike = stops.stream()
                .filter(stop -> stop.word().equals(gravest.word()))
                .count();
        String share =
                stops.size() == 1 ? "" : alike == stops.size() ? " ×" + alike : " " + alike + " of " + stops.size();
        return new RecordPath.Stop(
                fate(gravest),
                gravest.word() + share,
                stops.stream()
                        .flatMap(stop -> stop.took().stream())
                        .reduce(Duration::plus)
                        .map(RowText::of)
                        .orElse(""),
                fate(gravest) == Fate.REJECTED ? gravest.note() : gravest.news());
    }

    static Fate fate(StoryStop stop) {
        return stop.outcome()
                .map(outcome -> switch (outcome) {
                    case PENDING -> Fate.UNKNOWN;
                    case READ, MADE, EMITTED, REPLAYED, FAILED -> Fate.PASSED;
                    case HELD, WRITTEN -> Fate.KEPT;
                    case FILTERED, CONSUMED, SKIPPED -> Fate.DROPPED;
                    case REJECTED -> Fate.REJECTED;
                })
                .orElse(Fate.UNKNOWN);
    }
}
