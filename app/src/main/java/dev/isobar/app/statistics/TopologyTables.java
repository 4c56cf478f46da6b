package dev.isobar.app.statistics;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.look.TextTable;
import dev.isobar.app.monitor.Numbers;
import dev.isobar.cluster.reading.Worker;
import dev.isobar.cluster.reading.WorkerReading;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** The tables about a topology as a whole. */
final class TopologyTables {
    private TopologyTables() {}

    static Table<?> workers(Consumer<Worker> openLog) {
        TextTable<WorkerReading> view = new TextTable<>(WorkerReading::worker, "No worker is assigned yet.")
                .number("Uptime", worker -> worker.uptime().map(Numbers::span).orElse(Numbers.MISSING), worker ->
                        (double) worker.uptime().orElse(Duration.ZERO).toSeconds())
                .text("Worker", 2, worker -> worker.worker().toString())
                .text(
                        "Tasks",
                        7,
                        worker -> worker.tasks().entrySet().stream()
                                .map(tasks -> tasks.getKey() + " ×" + tasks.getValue())
                                .collect(joining(", ")))
                .onOpen(worker -> openLog.accept(worker.worker()));
        return Table.ofTopology("Workers", view, live -> live.reading().workers().stream());
    }

    static Table<?> config() {
        TextTable<Map.Entry<String, String>> view = new TextTable<Map.Entry<String, String>>(
                        Map.Entry::getKey, "No setting matches.")
                .text("Setting", 4, Map.Entry::getKey)
                .text("Value in effect", 5, Map.Entry::getValue);
        return Table.ofTopology("Config", view, live -> live.reading().config().values().entrySet().stream());
    }
}
