package dev.isobar.workflows.trace;

import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TapReport;
import dev.isobar.components.probe.protocol.TraceReport;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the workers' reports of one record together. It adds no step that nobody reported, and says where reports are missing. */
final class StoryAssembly {
    private final List<StoryStop> stops = new ArrayList<>();
    private final List<String> notes;

    private StoryAssembly(List<String> notes) {
        this.notes = new ArrayList<>(notes);
    }

    /** {@code notes} come first among the story's. */
    static Story of(Lead lead, Collection<TraceReport> reports, List<WireReading> wires, List<String> notes) {
        List<TraceReport.Visit> visits =
                reports.stream().flatMap(report -> report.visits().stream()).toList();
        List<Lead.Result> results = reports.stream()
                .flatMap(report -> report.results().stream())
                .map(result -> new Lead.Result(result.card(), result.trace(), RowText.of(result.outputs())))
                .toList();
        StoryAssembly story = new StoryAssembly(notes);
        visits.forEach(visit -> story.stops.add(StoryStop.of(visit)));
        story.add(lead);
        story.noteStart(lead);
        story.noteWindows(results);
        story.addUnreported(wires);
        if (reports.stream().anyMatch(TraceReport::cut)) {
            story.notes.add("The record has more tuples than a worker keeps for one record, so some are left out.");
        }
        return new Story(origin(lead, visits), story.inOrder(), List.copyOf(story.notes), results);
    }

    private static String origin(Lead lead, List<TraceReport.Visit> visits) {
        Optional<String> madeBy = lead instanceof Lead.Result result
                ? Optional.of(result.card())
                : visits.stream()
                        .filter(visit -> visit.outcome() == Outcome.MADE)
                        .map(TraceReport.Visit::card)
                        .findFirst();
        String read = lead instanceof Lead.Rejected letter
                ? letter.origin()
                : lead instanceof Lead.Tapped tapped ? tapped.tuple().origin().orElse("a tuple with no record id") : "";
        return madeBy.map(card -> "a result of " + card)
                .orElse(visits.isEmpty() ? read : visits.get(0).origin());
    }

    /** What the user picked is known even if no worker has it. */
    private void add(Lead lead) {
        if (lead instanceof Lead.Tapped tapped
                && stops.stream()
                        .noneMatch(stop ->
                                stop.card().equals(tapped.to()) && stop.from().equals(Optional.of(tapped.from())))) {
            TappedTuple tuple = tapped.tuple();
            List<TapReport.Value> values = tuple.values().stream()
                    .map(value -> new TapReport.Value(value.type(), value.text()))
                    .toList();
            stops.add(new StoryStop(
                    tapped.to(),
                    Optional.of(tapped.from()),
                    Optional.empty(),
                    "what the card did with it is not known",
                    Optional.of(tuple.at()),
                    Optional.empty(),
                    Optional.of(new SampledRow(tuple.fields(), values, tuple.cut())),
                    List.of()));
        } else if (lead instanceof Lead.Rejected letter
                && stops.stream().noneMatch(stop -> stop.card().equals(letter.card()) && stop.is(Outcome.REJECTED))) {
            stops.add(new StoryStop(
                    letter.card(),
                    Optional.empty(),
                    Optional.of(Outcome.REJECTED),
                    letter.reason(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.of(new SampledRow(
                            List.of("record"), List.of(new TapReport.Value("text", letter.record())), false)),
                    List.of()));
        }
    }

    private void noteStart(Lead lead) {
        if (stops.isEmpty()) {
            notes.add("No worker has this record's trace any more.");
        } else if (stops.stream().anyMatch(stop -> stop.is(Outcome.MADE))) {
            notes.add("This is a new record, made from a window or by a timer. Its path starts there.");
        } else if (stops.stream()
                .noneMatch(stop -> stop.from().isEmpty() && stop.at().isPresent())) {
            notes.add("Its path before " + inOrder().get(0).card() + " is not known: " + whyUnknown(lead));
        }
    }

    private static String whyUnknown(Lead lead) {
        if (!(lead instanceof Lead.Tapped tapped)) {
            return "the record was not sampled, or its trace is no longer kept.";
        }
        if (tapped.tuple().trace().isPresent()) {
            return "that part of its trace is no longer kept.";
        }
        return tapped.tuple().origin().isPresent()
                ? "the record was not sampled. Pick a tuple that is marked as traced."
                : "the tuple has no record id, as after a Storm spout or in a jar that this Isobar did not build.";
    }

    /** The cards share a note, since a record can reach many windows. */
    private void noteWindows(List<Lead.Result> results) {
        stops.stream()
                .filter(stop -> stop.is(Outcome.HELD))
                .map(StoryStop::card)
                .distinct()
                .collect(Collectors.groupingBy(
                        card -> results.stream()
                                        .anyMatch(result -> result.card().equals(card))
                                ? "Follow a result to go on from there."
                                : "No sampled one has come from this record so far.",
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((advice, cards) -> notes.add("What " + String.join(", ", cards)
                        + (cards.size() == 1 ? " emits" : " emit") + " are new records. " + advice));
    }

    private void addUnreported(List<WireReading> wires) {
        List<StoryStop> known = List.copyOf(stops);
        for (WireReading wire : wires) {
            int sent = known.stream()
                    .filter(stop -> stop.card().equals(wire.from().component()))
                    .mapToInt(stop -> stop.sent(wire.from().stream()))
                    .sum();
            long seen = known.stream()
                    .filter(stop -> stop.card().equals(wire.to()) && stop.from().equals(Optional.of(wire.from())))
                    .count();
            if (seen < sent) {
                stops.add(new StoryStop(
                        wire.to(),
                        Optional.of(wire.from()),
                        Optional.empty(),
                        "no report of " + (sent == 1 ? "the tuple" : (sent - seen) + " of the " + sent + " tuples")
                                + " that " + wire.from().component() + " sent",
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        List.of()));
            }
        }
        if (stops.size() > known.size()) {
            notes.add("A tuple with no report may still be on its way, or was not sampled, or is no longer kept.");
        }
    }

    /** By the wires first and only then by time, since the workers' clocks need not agree. */
    private List<StoryStop> inOrder() {
        List<StoryStop> left = new ArrayList<>(stops);
        left.sort(Comparator.comparing(stop -> stop.at().orElse(Instant.MAX)));
        Set<String> all = stops.stream().map(StoryStop::card).collect(Collectors.toSet());
        Set<String> placed = new HashSet<>();
        List<StoryStop> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            StoryStop next = left.stream()
                    .filter(stop -> stop.from()
                            .map(from -> placed.contains(from.component()) || !all.contains(from.component()))
                            .orElse(true))
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            placed.add(next.card());
            ordered.add(next);
        }
        return ordered;
    }
}
