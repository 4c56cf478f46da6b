package dev.isobar.app.operate.statistics;

import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.doctor.NumberText;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.SinkVitals;
import dev.isobar.cluster.vitals.StateVitals;
import java.time.Duration;
import java.util.function.ToLongFunction;

/** The tables of what stateful steps hold and what sinks have yet to write, which only the probe knows. */
final class ProgressTables {
    private record Row<T>(String component, T vitals) {}

    private ProgressTables() {}

    static StatisticsTable<?> state() {
        TextTable<Row<StateVitals>> view = ProgressTables.<StateVitals>table("stateful steps")
                .text(
                        "Watermark",
                        1.9,
                        row -> row.vitals().watermark().map(LiveNumbers::time).orElse(LiveNumbers.MISSING))
                .text("Waits for", 2, row -> row.vitals().heldBy().orElse(LiveNumbers.MISSING))
                .number("Stuck for", row -> span(row.vitals().heldFor()), row ->
                        (double) row.vitals().heldFor().toMillis());
        count(view, "Windows", StateVitals::openWindows);
        count(view, "Keys", StateVitals::keys);
        view.number("Size", row -> NumberText.bytes(row.vitals().bytes()), row ->
                        (double) row.vitals().bytes())
                .number(
                        "Of limit",
                        row -> row.vitals().full()
                                ? "full"
                                : NumberText.percent(row.vitals().fullness()),
                        row -> row.vitals().fullness());
        return StatisticsTable.ofComponents(
                "State",
                view,
                (live, component) ->
                        progress(live, component.id()).state().stream().map(state -> new Row<>(component.id(), state)));
    }

    static StatisticsTable<?> sinks() {
        TextTable<Row<SinkVitals>> view = table("sinks");
        count(view, "Waiting", SinkVitals::waiting);
        view.number("Stalled for", row -> span(row.vitals().stalledFor()), row ->
                        (double) row.vitals().stalledFor().toMillis())
                .text(
                        "Last failure",
                        6,
                        row -> row.vitals().failure().map(Causes::firstLine).orElse(LiveNumbers.MISSING));
        return StatisticsTable.ofComponents(
                "Sinks",
                view,
                (live, component) ->
                        progress(live, component.id()).sink().stream().map(sink -> new Row<>(component.id(), sink)));
    }

    static ComponentProgress progress(LiveTopology live, String component) {
        return live.vitals().map(all -> all.progress(component)).orElse(ComponentProgress.NONE);
    }

    /** A dash for the moments that are part of any work. */
    static String span(Duration time) {
        return time.toSeconds() < 2 ? LiveNumbers.MISSING : LiveNumbers.span(time);
    }

    private static <T> TextTable<Row<T>> table(String subject) {
        return new TextTable<Row<T>>(
                        Row::component,
                        "Nothing to show. The probe gives these figures live, for Isobar's " + subject + ".")
                .text("Component", 1.3, Row::component);
    }

    private static <T> void count(TextTable<Row<T>> view, String title, ToLongFunction<T> count) {
        view.number(title, row -> LiveNumbers.whole(count.applyAsLong(row.vitals())), row ->
                (double) count.applyAsLong(row.vitals()));
    }
}
