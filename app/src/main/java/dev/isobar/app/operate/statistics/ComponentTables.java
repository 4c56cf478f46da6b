package dev.isobar.app.operate.statistics;

import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ErrorGroup;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables whose rows belong to components. */
final class ComponentTables {
    private static final String NOT_YET = "Nothing to show. Rows appear once workers have reported.";

    /** What one part of a component has counted. */
    private record Row<T>(String component, T part, Counts counts, OptionalDouble rate, LiveNumbers numbers) {}

    private record Executor(ExecutorReading reading, Rates rates) {}

    private record Cause(String component, ErrorGroup group) {
        ReportedError newest() {
            return group.errors().get(0);
        }
    }

    private ComponentTables() {}

    static StatisticsTable<?> inputs() {
        TextTable<Row<WireReading>> view = ComponentTables.<WireReading>table(
                        WireReading::from, "No inputs. Only a bolt has them.")
                .text("From", 1.3, row -> row.part().from().component())
                .text("Stream", 1, row -> row.part().from().stream())
                .text("Grouping", 1.3, row -> row.part().grouping().label());
        rate(view);
        count(view, "Executed", Counts::executed);
        acks(view);
        latency(view, "Execute", row -> row.counts().executeLatencyMs());
        latency(view, "Process", row -> row.counts().processLatencyMs());
        return StatisticsTable.ofComponents(
                "Inputs",
                view,
                (live, bolt) -> live.wires().stream()
                        .filter(wire -> wire.wire().to().equals(bolt.id()))
                        .map(wire -> new Row<>(
                                bolt.id(),
                                wire.wire(),
                                bolt.reading().inputs().getOrDefault(wire.wire().from(), Counts.UNKNOWN),
                                wire.rate(),
                                LiveNumbers.of(live).starred(wire.bundled()))));
    }

    static StatisticsTable<?> outputs() {
        TextTable<Row<String>> view = ComponentTables.<String>table(
                        stream -> stream, "No stream has carried a tuple yet.")
                .text("Stream", 1.3, Row::part);
        rate(view);
        count(view, "Emitted", Counts::emitted);
        count(view, "Transferred", Counts::transferred);
        acks(view);
        latency(view, "Complete", row -> row.counts().completeLatencyMs());
        return StatisticsTable.ofComponents(
                "Outputs",
                view,
                (live, component) -> component.reading().outputs().entrySet().stream()
                        .map(output -> new Row<>(
                                component.id(),
                                output.getKey(),
                                output.getValue(),
                                Stream.ofNullable(component.outputRates().get(output.getKey()))
                                        .mapToDouble(rate -> rate)
                                        .findFirst(),
                                LiveNumbers.of(live).starred(output.getValue().bundled()))));
    }

    static StatisticsTable<?> executors(Consumer<WorkerSlot> openLog) {
        TextTable<Row<Executor>> view = ComponentTables.<Executor>table(
                        executor -> executor.reading().id(), NOT_YET)
                .text("Tasks", 0.8, row -> row.part().reading().id())
                .text("Worker", 1.6, row -> row.part().reading().worker().toString())
                .onOpen(row -> openLog.accept(row.part().reading().worker()));
        rate(view);
        latency(view, "Latency", row -> row.part().rates().latencyMs());
        view.number(
                "Load",
                row -> LiveNumbers.share(row.part().rates().load()),
                row -> row.part().rates().load().orElse(-1));
        count(view, "Executed", Counts::executed);
        count(view, "Emitted", Counts::emitted);
        acks(view);
        return StatisticsTable.ofComponents(
                "Executors",
                view,
                (live, component) -> component.reading().executorReadings().stream()
                        .map(executor -> {
                            Rates rates = component.executorRates().getOrDefault(executor.id(), Rates.UNKNOWN);
                            return new Row<>(
                                    component.id(),
                                    new Executor(executor, rates),
                                    executor.counts(),
                                    rates.throughput(),
                                    LiveNumbers.of(live).starred(component.bundled()));
                        }));
    }

    static StatisticsTable<?> errors(Consumer<ReportedError> openLog) {
        TextTable<Cause> view = new TextTable<Cause>(
                        cause -> cause.component() + cause.group().cause(), "No error has been reported.")
                .text("Component", 1.3, Cause::component)
                .text("Cause", 6, cause -> cause.group().cause())
                .number(
                        "Times",
                        cause -> LiveNumbers.whole(cause.group().errors().size()),
                        cause -> cause.group().errors().size())
                .text("Latest", 1.9, cause -> LiveNumbers.time(cause.newest().time()))
                .text(
                        "Worker",
                        1.6,
                        cause -> cause.newest()
                                .worker()
                                .map(WorkerSlot::toString)
                                .orElse(LiveNumbers.MISSING))
                .onOpen(cause -> openLog.accept(cause.newest()));
        return StatisticsTable.ofComponents(
                "Errors",
                view,
                (live, component) -> ErrorGroup.of(component.reading().errors()).stream()
                        .map(group -> new Cause(component.id(), group)));
    }

    private static <T> TextTable<Row<T>> table(Function<T, Object> identity, String whenEmpty) {
        return new TextTable<Row<T>>(row -> List.of(row.component(), identity.apply(row.part())), whenEmpty)
                .text("Component", 1.3, Row::component);
    }

    private static <T> void rate(TextTable<Row<T>> view) {
        view.number(
                "Rate", row -> row.numbers().rate(row.rate()), row -> row.rate().orElse(-1));
    }

    private static <T> void count(TextTable<Row<T>> view, String title, Function<Counts, OptionalLong> count) {
        view.number(title, row -> row.numbers().count(count.apply(row.counts())), row ->
                (double) count.apply(row.counts()).orElse(-1));
    }

    private static <T> void acks(TextTable<Row<T>> view) {
        view.number("Acked", row -> row.numbers().tracked(row.counts().acked()), row ->
                (double) row.counts().acked().orElse(-1));
        view.number("Failed", row -> row.numbers().tracked(row.counts().failed()), row ->
                (double) row.counts().failed().orElse(-1));
    }

    private static <T> void latency(TextTable<Row<T>> view, String title, Function<Row<T>, OptionalDouble> latency) {
        view.number(
                title,
                row -> latency.apply(row).isEmpty() ? LiveNumbers.MISSING : LiveNumbers.millis(latency.apply(row)),
                row -> latency.apply(row).orElse(-1));
    }
}
