package dev.isobar.workflows.trace;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.reading.StreamId;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * One tuple of a record at one card.
 *
 * @param from the stream on which it came, or was sent
 * @param outcome empty if the card gave no report of it
 * @param at when the card took it up, by that worker's clock
 * @param input the values that arrived
 */
public record StoryStop(
        String card,
        Optional<StreamId> from,
        Optional<Outcome> outcome,
        String note,
        Optional<Instant> at,
        Optional<Duration> took,
        Optional<SampledRow> input,
        List<TraceReport.Output> outputs) {
    static StoryStop of(TraceReport.Visit visit) {
        Optional<TraceReport.Input> input = Optional.ofNullable(visit.input());
        return new StoryStop(
                visit.card(),
                input.map(came -> new StreamId(came.from(), came.stream())),
                Optional.of(visit.outcome()),
                visit.note(),
                Optional.of(Instant.EPOCH.plus(visit.atMicros(), ChronoUnit.MICROS)),
                Optional.ofNullable(visit.nanos()).map(Duration::ofNanos),
                input.map(TraceReport.Input::row),
                visit.outputs());
    }

    /** Whether the tuple is known to have reached the card. */
    public boolean arrived() {
        return outcome.isPresent() || input.isPresent();
    }

    public boolean is(Outcome sought) {
        return outcome.filter(sought::equals).isPresent();
    }

    /** How many tuples it sent on a stream. */
    int sent(String stream) {
        return is(Outcome.REJECTED) && stream.equals(StreamNames.ERRORS) && outputs.isEmpty()
                ? 1
                : outputs.stream()
                        .filter(output -> output.stream().equals(stream))
                        .mapToInt(TraceReport.Output::count)
                        .sum();
    }

    /** What happened, in a word or a few. */
    public String word() {
        return outcome.map(known -> switch (known) {
                    case PENDING -> "Still here";
                    case READ -> "Read";
                    case MADE -> "New record";
                    case EMITTED -> emitted();
                    case FILTERED -> "Filtered out";
                    case CONSUMED -> "Emitted nothing";
                    case HELD -> "Taken in";
                    case WRITTEN -> "Written";
                    case SKIPPED -> "Not written again";
                    case REPLAYED -> "Replayed";
                    case FAILED -> "Failed";
                    case REJECTED -> "Rejected";
                })
                .orElse(arrived() ? "Arrived" : "Not known");
    }

    private String emitted() {
        int count = outputs.stream().mapToInt(TraceReport.Output::count).sum();
        if (count > 1) {
            return "Split into " + count;
        }
        return outputs.isEmpty() || outputs.get(0).stream().equals("default")
                ? "Passed on"
                : "Sent to " + outputs.get(0).stream();
    }

    /** The same as a sentence, with its reason. */
    public String what() {
        return switch (outcome.orElse(Outcome.READ)) {
            case HELD -> "Went into " + note;
            case SKIPPED -> word() + ": the sink has it already, or a newer update of its key";
            case REPLAYED -> word() + ": the card had applied it before, and repeated its output";
            case FAILED -> "Failed, to be tried again" + (note.isEmpty() ? "" : ": " + note);
            default -> word() + (note.isEmpty() ? "" : ": " + note);
        };
    }

    /** The tuples that left the card, or else the one that came. */
    public String values() {
        if (outputs.isEmpty()) {
            return input.map(RowText::of).orElse("");
        }
        return RowText.of(outputs);
    }

    /** Like {@link #values}, but only what is new in the first tuple that left, if anything is. */
    public String news() {
        Optional<SampledRow> left =
                outputs.stream().flatMap(output -> output.rows().stream()).findFirst();
        List<String> came = input.map(RowText::parts).orElse(List.of());
        String changed = left.stream()
                .flatMap(row -> RowText.parts(row).stream())
                .filter(part -> !came.contains(part))
                .collect(joining(", "));
        return changed.isEmpty() ? left.or(() -> input).map(RowText::of).orElse("") : changed;
    }
}
