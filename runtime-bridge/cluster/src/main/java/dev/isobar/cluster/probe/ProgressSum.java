package dev.isobar.cluster.probe;

import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.SinkVitals;
import dev.isobar.cluster.vitals.SplitLag;
import dev.isobar.cluster.vitals.StateVitals;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up what the tasks of a component report of their progress. */
final class ProgressSum {
    /** Puts orders-2 before orders-10. */
    private static final Comparator<String> BY_NAME =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private ProgressSum() {}

    /** {@code tasksOf} gives the reports of another component, in which the name of a split is looked up. */
    static ComponentProgress of(List<TaskProgress> tasks, Function<String, List<TaskProgress>> tasksOf) {
        List<TaskProgress.State> states = parts(tasks, TaskProgress::state);
        List<TaskProgress.Sink> sinks = parts(tasks, TaskProgress::sink);
        return new ComponentProgress(
                splits(tasks),
                states.isEmpty() ? Optional.empty() : Optional.of(state(states, tasksOf)),
                sinks.isEmpty() ? Optional.empty() : Optional.of(sink(sinks)),
                parts(tasks, TaskProgress::poison).stream().findFirst(),
                parts(tasks, TaskProgress::outage).stream().findFirst());
    }

    private static <A, B> List<B> parts(List<A> wholes, Function<A, @Nullable B> part) {
        return wholes.stream()
                .flatMap(whole -> Stream.ofNullable(part.apply(whole)))
                .toList();
    }

    /** The tasks of a file source each read the whole file, so a name that several report counts once. */
    private static List<SplitLag> splits(List<TaskProgress> tasks) {
        Map<String, SplitLag> byName = new TreeMap<>(BY_NAME);
        tasks.stream()
                .flatMap(task -> task.splits().stream())
                .forEach(split -> byName.merge(
                        split.name(),
                        new SplitLag(
                                split.name(),
                                split.lag(),
                                split.inBytes() ? SplitLag.Unit.BYTES : SplitLag.Unit.RECORDS,
                                Duration.ofMillis(split.stuckMs())),
                        BinaryOperator.maxBy(
                                Comparator.comparingLong(SplitLag::lag).thenComparing(SplitLag::stuckFor))));
        return List.copyOf(byName.values());
    }

    private static StateVitals state(List<TaskProgress.State> tasks, Function<String, List<TaskProgress>> tasksOf) {
        List<Long> watermarks = parts(tasks, TaskProgress.State::watermark);
        Optional<TaskProgress.Hold> hold = parts(tasks, TaskProgress.State::hold).stream()
                .max(Comparator.comparingLong(TaskProgress.Hold::stuckMs));
        return new StateVitals(
                watermarks.size() < tasks.size()
                        ? Optional.empty()
                        : watermarks.stream().min(Long::compare).map(Instant::ofEpochMilli),
                Duration.ofMillis(hold.map(TaskProgress.Hold::stuckMs).orElse(0L)),
                hold.map(held -> name(held, tasksOf.apply(held.input()))),
                tasks.stream().mapToLong(TaskProgress.State::openWindows).sum(),
                tasks.stream().mapToLong(TaskProgress.State::keys).sum(),
                tasks.stream().mapToLong(TaskProgress.State::bytes).sum(),
                tasks.stream().anyMatch(TaskProgress.State::full),
                tasks.stream()
                        .mapToDouble(task -> Math.min(1, (double) task.bytes() / (double) Math.max(1, task.budget())))
                        .max()
                        .orElse(0));
    }

    private static String name(TaskProgress.Hold hold, List<TaskProgress> input) {
        return input.stream()
                .flatMap(task -> task.splits().stream())
                .filter(split -> hold.split() != 0 && split.id() == hold.split())
                .findFirst()
                .map(split -> hold.input() + " (" + split.name() + ")")
                .orElse(hold.input());
    }

    private static SinkVitals sink(List<TaskProgress.Sink> tasks) {
        return new SinkVitals(
                tasks.stream().mapToLong(TaskProgress.Sink::waiting).sum(),
                Duration.ofMillis(tasks.stream()
                        .mapToLong(TaskProgress.Sink::stalledMs)
                        .max()
                        .orElse(0)),
                parts(tasks, TaskProgress.Sink::failure).stream().findFirst());
    }
}
