package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.Ends;
import dev.isobar.engine.host.Mark;
import dev.isobar.engine.host.Sightings;
import dev.isobar.engine.host.Stamp;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.Table;
import dev.isobar.engine.window.WindowedStep;
import dev.isobar.engine.window.Windowing;
import dev.isobar.engine.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** One task of a windowed step. It is a lane of its own, whose records are numbered by their window's end. */
final class WindowWork implements CheckpointBolt.Work {
    private static final long LIFE = 1;

    /** With more entries than this, input waits while closed windows are still going out. */
    private static final long BACKLOG_ENTRIES = 100_000;

    private final WindowedStep step;
    private final Windowing windowing;
    private final TopologyContext context;
    private final State state;
    private final Windows windows;
    private final Outflow outflow;
    private final EventClock clock;
    private final Ends ends;
    private final Table endedTasks;
    private final boolean marksAreHeard;
    private final boolean lateIsWired;
    private final Set<List<String>> inputs;
    private final List<Tuple> heldEnds = new ArrayList<>();

    /** That of the last row, which is nearly always that of the next. */
    private String source = "";

    private boolean backlog;
    private @Nullable Mark lastMark;
    private long markedAt;

    WindowWork(WindowedStep step, TopologyContext context, State state, boolean trustsPromises) {
        this.step = step;
        this.windowing = step.windowing();
        this.context = context;
        this.state = state;
        this.windows = step.windows(state);
        this.outflow = new Outflow(windows, Duration.ofSeconds(context.maxTopologyMessageTimeout()));
        Set<Integer> lanes = Streams.isTracked(context) ? Streams.senders(context, Streams.MARKS) : Set.of();
        this.clock = new EventClock(windowing.timeField(), windowing.lateness(), lanes, trustsPromises);
        this.ends = new Ends(context);
        this.endedTasks = state.table("ended");
        endedTasks
                .entries()
                .forEach(task -> ends.arrive(Math.toIntExact((Long) task.key().get(0))));
        this.marksAreHeard = Streams.marksAreHeard(context);
        this.lateIsWired = context.getThisTargets().containsKey(WindowedStep.LATE);
        this.inputs = context.getThisSources().keySet().stream()
                .map(input -> List.of(input.get_componentId(), input.get_streamId()))
                .collect(Collectors.toSet());
    }

    @Override
    public void take(Tuple tuple, Shift shift) {
        if (shift.inputs().isRow(tuple)) {
            add(tuple, shift);
            return;
        }
        switch (tuple.getSourceStreamId()) {
            case Streams.MARKS -> clock.mark(tuple.getSourceTask(), Mark.of(tuple));
            case Streams.SIGHTINGS -> sight(tuple, shift);
            case Streams.END -> end(tuple);
            case PulseSpout.STREAM -> pulse(tuple, shift);
            default -> {}
        }
    }

    private void add(Tuple tuple, Shift shift) {
        String origin = shift.inputs().origin(tuple);
        Optional<Stamp> stamp = shift.seen().stampIn(origin, tuple.getSourceTask());
        if (stamp.isPresent() && shift.seen().verdict(stamp.get()) != Seen.Verdict.NEW) {
            return;
        }
        Row row = shift.inputs().row(tuple);
        if (!Origin.isIn(origin, source)) {
            source = Origin.parse(origin).source();
        }
        try {

            long time = windows.timeOf(row, shift.now());
            if (isLate(stamp, time)) {
                shift.answer(tuple, List.of(late(row)));
                return;
            }
            windows.add(row, time);
            if (stamp.isPresent()) {
                shift.seen().add(stamp.get(), false);
            }
            observe(source, stamp, tuple.getSourceTask(), time, shift.now());
        } catch (BadValueException | ClassCastException e) {
            shift.reject(tuple, e);
        }
    }

    private boolean isLate(Optional<Stamp> stamp, long time) {
        return windows.isClosedAt(time)
                || (windowing.isByEventTime()
                        && stamp.isPresent()
                        && clock.isOvertaken(stamp.get(), source, windowing.sliceEnd(time)));
    }

    private Emitter.Result late(Row row) throws BadValueException {
        if (lateIsWired) {
            return new Emitter.Result(WindowedStep.LATE, step.late(row));
        }
        throw new BadValueException(
                windowing.isByEventTime()
                        ? windowing.timeField() + ": " + row.get(windowing.timeField())
                                + " is too late for its window. Raise the lateness, or wire the late stream"
                        : "it came after the end of the input");
    }

    private void sight(Tuple tuple, Shift shift) {
        Sightings.Sighting sighting = Sightings.Sighting.of(tuple);
        Long time = windowing.isByEventTime() ? sighting.times().get(windowing.timeField()) : (Long) shift.now();
        if (time != null && inputs.contains(List.of(tuple.getSourceComponent(), sighting.stream()))) {
            int sender = tuple.getSourceTask();
            windows.watchedAt(time);
            observe(
                    Origin.parse(sighting.origin()).source(),
                    shift.seen().stampIn(sighting.origin(), sender),
                    sender,
                    time,
                    shift.now());
        }
    }

    private void observe(String from, Optional<Stamp> stamp, int sender, long time, long now) {
        if (!windowing.isByEventTime()) {
            return;
        }
        if (stamp.isPresent()) {
            clock.saw(stamp.get(), from, time, now);
        } else {
            clock.sawUnstamped(sender, time, now);
        }
    }

    private void end(Tuple tuple) {
        endedTasks.put(List.of((long) tuple.getSourceTask()), List.of());
        if (ends.arrive(tuple.getSourceTask())) {
            windows.closeAll();
            heldEnds.add(tuple);
        }
    }

    private void pulse(Tuple pulse, Shift shift) {
        windows.closeUntil(windowing.isByEventTime() ? clock.time(shift.now()) : shift.now());
        int task = context.getThisTaskId();
        for (Outflow.Result result : outflow.next(PulseSpout.Pulse.of(pulse), shift.now())) {
            String origin = new Origin(context.getThisComponentId(), result.position() + 1).toString();
            shift.emit(
                    pulse,
                    new Emitter.Result(Step.DEFAULT_STREAM, new ArrayList<>(result.values())),
                    marksAreHeard ? new Stamp(task, LIFE, result.end(), result.position()).on(origin, task) : origin);
        }
        // Behind the user's bolt a later window cannot tell whose results it gets, and would take this task for idle.
        boolean stuck = !outflow.isDrained() || clock.awaitsFiniteInput();
        Mark mark = new Mark(LIFE, windows.isSpent() ? Mark.ENDED : windows.released() + 1, stuck, windows.promises());
        if (marksAreHeard && mark.isDue(lastMark, shift.now() - markedAt)) {
            shift.mark(mark);
            lastMark = mark;
            markedAt = shift.now();
        }
    }

    /** The end is passed on only once every result is acked, which keeps a chain of windows in order. */
    @Override
    public void settle(Shift shift) {
        backlog = !outflow.isDrained() && state.size() > BACKLOG_ENTRIES;
        if (!heldEnds.isEmpty() && windows.isSpent()) {
            shift.end(List.copyOf(heldEnds));
            heldEnds.clear();
        }
    }

    @Override
    public boolean holds(Tuple tuple) {
        return Streams.isEnd(tuple)
                ? heldEnds.contains(tuple)
                : backlog && Streams.carriesRows(tuple.getSourceStreamId());
    }
}
