package dev.isobar.components.probe;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.probe.protocol.TraceReport;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notes what one card does with one tuple of a sampled record. Any thread may call it, since a bolt may emit and ack on its own. */
public final class Visit {
    /** For a record that is not sampled. It notes nothing. */
    public static final Visit NONE = new Visit(null, "", null, 0);

    private static final int MOST_ROWS = 10;
    private static final int MOST_NOTE_CHARS = 1_000;
    private static final int OWN_BYTES = 300;

    record Input(ComponentMeter.Source wire, List<String> fields, FrozenRow row) {}

    /** A traced tuple as it came to a card. */
    record Arrival(FrozenRow row, Instant at, Object origin, long trace) {}

    private static final class Output {
        final String stream;
        final List<FrozenRow> rows = new ArrayList<>(1);
        int count;

        Output(String stream) {
            this.stream = stream;
        }
    }

    private final @Nullable Tracer tracer;
    private final Object origin;
    private final @Nullable Input input;
    private final Instant at;
    private final long beganNanos;
    private final List<Output> outputs = new ArrayList<>(1);
    private Outcome outcome = Outcome.PENDING;
    private String note = "";
    private long nanos = -1;
    private int rows;

    /** Null once the store has turned it down. */
    volatile Traces.@Nullable Trace trace;

    /** Where the tuple is held, or else what the result was made from. */
    volatile List<Span> spans = List.of();

    Visit(@Nullable Tracer tracer, Object origin, @Nullable Input input, long spentNanos) {
        this.tracer = tracer;
        this.origin = origin;
        this.input = input;
        this.at = Instant.now().minusNanos(spentNanos);
        this.beganNanos = System.nanoTime() - spentNanos;
    }

    public boolean isNoted() {
        return tracer != null;
    }

    public void emitted(String stream, List<?> values) {
        if (tracer != null) {
            tracer.grew(this, add(stream, values));
        }
    }

    private synchronized int add(String stream, List<?> values) {
        Output output = null;
        for (Output known : outputs) {
            output = known.stream.equals(stream) ? known : output;
        }
        if (output == null) {
            output = new Output(stream);
            outputs.add(output);
        }
        output.count++;
        if (rows == MOST_ROWS) {
            return 0;
        }
        rows++;
        FrozenRow row = new FrozenRow(values);
        output.rows.add(row);
        return row.bytes;
    }

    /** Ends it as {@link Outcome#EMITTED} if anything was emitted. */
    public void endUnlessEmitted(Outcome otherwise) {
        if (tracer != null) {
            end(hasOutput() ? Outcome.EMITTED : otherwise, "");
        }
    }

    private synchronized boolean hasOutput() {
        return !outputs.isEmpty();
    }

    /** Only the first end counts. */
    public void end(Outcome how, String why) {
        if (tracer != null) {
            tracer.grew(this, settle(how, why));
        }
    }

    private synchronized int settle(Outcome how, String why) {
        if (outcome != Outcome.PENDING) {
            return 0;
        }
        outcome = how;
        note = why.length() > MOST_NOTE_CHARS ? why.substring(0, MOST_NOTE_CHARS) + "…" : why;
        // Where a record starts, the work was done before the visit began.
        nanos = input == null ? -1 : System.nanoTime() - beganNanos;
        return 2 * note.length();
    }

    /** For a visit that was noted only afterwards. */
    public synchronized void forgetDuration() {
        nanos = -1;
    }

    /** Has the results that are made from this place sampled too. Returns what ends it as {@link Outcome#HELD}. */
    public Runnable held(Span place, String where) {
        if (tracer != null) {
            spans = List.of(place);
            tracer.awaitResults(place);
        }
        return () -> end(Outcome.HELD, where);
    }

    /** Empty unless its tuple came to that card on that wire. */
    Optional<Arrival> arrivalOn(ComponentMeter.Source wire, String card) {
        Traces.Trace of = trace;
        return input != null
                        && of != null
                        && input.wire().equals(wire)
                        && requireNonNull(tracer).card.equals(card)
                ? Optional.of(new Arrival(input.row(), at, origin, of.id))
                : Optional.empty();
    }

    int bytes() {
        return OWN_BYTES + (input == null ? 0 : input.row().bytes);
    }

    boolean isResultOf(Visit held) {
        return input == null
                && held.input != null
                && tracer == held.tracer
                && spans.stream().anyMatch(span -> held.spans.stream().anyMatch(span::covers));
    }

    synchronized TraceReport.Visit report() {
        Tracer of = requireNonNull(tracer);
        return new TraceReport.Visit(
                of.card,
                input == null
                        ? null
                        : new TraceReport.Input(
                                input.wire().component(),
                                input.wire().stream(),
                                input.row().named(input.fields())),
                origin.toString(),
                ChronoUnit.MICROS.between(Instant.EPOCH, at),
                nanos < 0 ? null : Long.valueOf(nanos),
                outputs.stream()
                        .map(output -> new TraceReport.Output(
                                output.stream,
                                output.count,
                                output.rows.stream()
                                        .map(row -> row.named(of.fields(output.stream)))
                                        .toList()))
                        .toList(),
                outcome,
                note);
    }
}
