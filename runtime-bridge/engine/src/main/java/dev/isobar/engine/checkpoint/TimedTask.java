package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.KeyedStep;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.api.Step;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.Backlog;
import dev.isobar.engine.host.Bundle;
import dev.isobar.engine.host.EndSignals;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.ReleasedResults;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.state.StateTable;
import dev.isobar.engine.window.TimedOperator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Drives a {@link TimedOperator}: gives it the watermark, sends its results on pulses, and forwards the end of the input. */
final class TimedTask implements TaskOperator {
    /** Above this much state, acks are held back while results fall due faster than they are taken. */
    private static final long HOLD_ACKS_ABOVE_BYTES = 64 << 20;

    private static final long NOTE_EVERY_MILLIS = 1_000;

    /** A pulse's further results go in bundles, and so do all of the next pulse's. */
    private static final int SINGLE_RESULTS = 1_000;

    private final TimedOperator operator;
    private final Windowing windowing;
    private final CheckpointBolt.Parts parts;
    private final ResultSender sender;
    private final Watermark watermark;
    private final ProgressMark.Sender marks;
    private final EndSignals ends;

    /** The upstream tasks that have ended. Keyed by run as well, because each run signals its own end. */
    private final StateTable endedTasks;

    private final long split;
    private final boolean lateIsWired;
    private final OutputWidths widths;
    private final Environment environment;
    private final Origin origin;
    private final List<Tuple> heldEnds = new ArrayList<>();
    private boolean holdsAcks;
    private int sentLast;
    private long reached = SplitTime.UNKNOWN;
    private long notedHeld = -1;
    private long notedAt;
    private long savedPrefix = Long.MIN_VALUE;

    TimedTask(TimedOperator operator, CheckpointBolt.Parts parts, @Nullable String upstreamTime) {
        TopologyContext context = parts.context();
        this.operator = operator;
        this.windowing = operator.windowing();
        this.parts = parts;
        this.sender = new ResultSender(
                operator,
                Duration.ofSeconds(context.maxTopologyMessageTimeout()),
                context.getComponentTasks(context.getThisComponentId()).size(),
                parts.output().emitter().canBundle(Step.DEFAULT_STREAM));
        this.watermark = new Watermark(windowing, upstreamTime, parts.upstream(), parts.state(), context);
        this.marks = new ProgressMark.Sender(context);
        this.ends = new EndSignals(context);
        this.endedTasks = parts.state().table("ended");
        for (StateTable.Entry ended : endedTasks.entries()) {
            if (ended.key().get(0).equals(context.getStormId())) {
                ends.arrive((Integer) ended.key().get(1));
            } else {
                endedTasks.remove(ended.key());
            }
        }
        this.split = parts.lineage().split("results");
        this.widths = OutputWidths.of(context);
        this.environment = Environment.of(context);
        this.origin = new Origin(parts.task().component(), 0);
        this.lateIsWired = context.getThisTargets().containsKey(KeyedStep.LATE);
    }

    @Override
    public RecordedOutput apply(Row row, RecordId id, Tuple tuple, long now) throws BadValueException {
        long time = operator.timeOf(row, now);
        long deadline = operator.deadline(time);
        if (deadline <= operator.closed() || (windowing.isByEventTime() && watermark.hadPassed(id, deadline))) {
            return late(row);
        }
        operator.add(row, time, id);
        if (windowing.isByEventTime()) {
            watermark.observe(id, tuple.getSourceTask(), time, now);
        }
        return RecordedOutput.NONE;
    }

    @Override
    public Runnable absorbed(Visit visit, Row row, RecordId id, long now) throws BadValueException {
        long time = operator.timeOf(row, now);
        return visit.held(operator.placeOf(row, time, id), operator.holderOf(time));
    }

    @Override
    public void find(StateSearch search) {
        operator.find(search);
    }

    private RecordedOutput late(Row row) throws BadValueException {
        Optional<List<@Nullable Object>> values = lateIsWired ? operator.late(row) : Optional.empty();
        if (values.isPresent()) {
            return RecordedOutput.of(List.of(RecordedOutput.Emitted.of(row, KeyedStep.LATE, values.get(), null)));
        }
        throw new BadValueException(
                windowing.isByEventTime()
                        ? windowing.timeField() + ": " + row.get(windowing.timeField())
                                + " is too late for its window. Raise the lateness, or wire the late stream"
                        : "it came after the end of the input");
    }

    @Override
    public void progress(Upstream.Progress card, long now) {
        if (watermark.advance(card, now) && !windowing.isByEventTime()) {
            operator.inputSeenAt(now);
        }
    }

    @Override
    public void signal(Tuple tuple, long now) throws IOException {
        switch (tuple.getSourceStreamId()) {
            case Streams.WATERMARKS -> watermark.receive(tuple, now).ifPresent(operator::inputSeenAt);
            case Streams.END -> end(tuple, now);
            case PulseSpout.STREAM -> pulse(tuple, now);
            default -> {}
        }
    }

    private void end(Tuple tuple, long now) throws IOException {
        endedTasks.put(List.of(parts.context().getStormId(), tuple.getSourceTask()), List.of());
        if (ends.arrive(tuple.getSourceTask())) {
            operator.closeAll(now);
            heldEnds.add(tuple);
        }
    }

    private void pulse(Tuple pulse, long now) throws IOException {
        long time = windowing.isByEventTime() ? watermark.time(now) : now;
        operator.closeUntil(time, now);
        reached = Math.max(reached, time);
        sender.begin(PulseSpout.Pulse.of(pulse), now);
        parts.output().later(() -> sendResults(pulse));
        watermark.share(now).ifPresent(update -> parts.output().signal(Streams.WATERMARKS, List.of(), update));
        marks.due(now, this::mark).ifPresent(mark -> parts.output().signal(Streams.MARKS, List.of(), mark));
    }

    private void sendResults(Tuple anchor) throws IOException {
        PulseSpout.Pulse pulse = PulseSpout.Pulse.of(anchor);
        int before = sentLast;
        sentLast = 0;
        for (TimedOperator.Emission result; (result = sender.next(pulse)) != null; ) {
            if (environment.bundleSize(Math.max(before, sentLast) < SINGLE_RESULTS ? 1 : Bundle.MOST_RECORDS) > 1) {
                parts.output().emitter().bundleResultsOf(anchor);
            }
            send(anchor, result);
            sentLast = sender.sent();
        }
    }

    private void send(Tuple pulse, TimedOperator.Emission result) throws IOException {
        RecordId made = new RecordId(
                Objects.requireNonNullElse(result.origin(), origin),
                split,
                result.position(),
                result.branch(),
                new RecordId.Result(result.keyGroup(), result.fingerprint(), split, result.position()));
        RecordId id = parts.tracer().samplesResult(result.madeFrom()) ? made.sampled() : made;
        Visit visit = id.trace() == 0
                ? Visit.NONE
                : parts.tracer().start(id, result.madeFrom().get());
        List<@Nullable Object> values = result.values();
        if (result.stream().equals(StreamNames.ERRORS)) {
            reject(
                    pulse,
                    id,
                    visit,
                    parts.task().secrets().conceal(String.valueOf(values.get(0))),
                    String.valueOf(values.get(1)));
        } else if (!widths.fits(result.stream(), values)) {
            reject(pulse, id, visit, RecordedOutput.mismatch(values), "");
        } else {
            visit.emitted(result.stream(), values);
            visit.end(Outcome.MADE, "");
            parts.output().emitter().emit(pulse, result.stream(), values, id);
        }
    }

    private void reject(Tuple pulse, RecordId id, Visit visit, String reason, String record) throws IOException {
        visit.end(Outcome.REJECTED, reason);
        parts.output().emitter().reject(pulse, id, reason, record, null);
    }

    /**
     * Reports BEHIND while the input is behind, so that a downstream step that cannot use this step's watermarks does not
     * take it for idle.
     */
    private ProgressMark mark() {
        boolean behind = !sender.isDrained()
                || !parts.upstream().isKnown()
                || parts.upstream().splits().anyMatch(input -> input.activity() == ProgressMark.Activity.BEHIND);
        return new ProgressMark(
                List.of(new ProgressMark.Split(
                        split,
                        operator.ackedPrefix(),
                        behind ? ProgressMark.Activity.BEHIND : ProgressMark.Activity.QUIET)),
                operator.watermarks());
    }

    /** Forwards the end signal only once every result is acked, so that chained windows close in order. */
    @Override
    public void beforeCheckpoint(long now) throws IOException {
        watermark.save(now);
        holdsAcks = parts.state().bytes() > HOLD_ACKS_ABOVE_BYTES && sender.isBehind(now);
        if (!heldEnds.isEmpty() && operator.ackedPrefix() == ProgressMark.ENDED) {
            parts.output().signal(Streams.END, List.copyOf(heldEnds), new ArrayList<>());
            heldEnds.clear();
        }
        noteHeld(now);
    }

    @Override
    public void addTo(StateStore.Changes changes) {
        if (operator.ackedPrefix() != savedPrefix) {
            savedPrefix = operator.ackedPrefix();
            ReleasedResults.save(savedPrefix, changes);
        }
    }

    /** Writes how much is pending to a note, so that Isobar can tell at a stop whether a flush would emit anything. */
    private void noteHeld(long now) throws IOException {
        if (parts.task().trial() && (notedHeld <= 0 || Math.abs(now - notedAt) >= NOTE_EVERY_MILLIS)) {
            long held = operator.held();
            notedAt = now;
            if (held != notedHeld) {
                Tasks.notes(parts.context())
                        .write(parts.task().component() + "#" + parts.task().index(), String.valueOf(held));
                notedHeld = held;
            }
        }
    }

    /** Longer than usual, since results wait for a pulse in any case. */
    @Override
    public long lingerUnderLoadMillis() {
        return 3 * Backlog.LINGER_UNDER_LOAD_MILLIS;
    }

    @Override
    public boolean holds(Tuple tuple) {
        return Streams.isEnd(tuple) ? heldEnds.contains(tuple) : holdsAcks && Streams.recordsIn(tuple) > 0;
    }

    @Override
    public Set<Long> awaitedSplits() {
        return windowing.isByEventTime() && !windowing.isWholeInput() ? watermark.splitsOfLastInput() : Set.of();
    }

    @Override
    public Optional<StateSummary> summary(long now) {
        boolean timed = windowing.isByEventTime() && !windowing.isWholeInput();
        return Optional.of(new StateSummary(
                operator.keyCount(),
                operator.openWindows(),
                timed && Windowing.isInRange(Instant.ofEpochMilli(reached)) ? Long.valueOf(reached) : null,
                timed ? watermark.hold(now).orElse(null) : null));
    }
}
