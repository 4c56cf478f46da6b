package dev.isobar.app.operate.statistics;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Passwords;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** The tables about a topology as a whole. */
final class TopologyTables {
    private TopologyTables() {}

    private record Row(WorkerReading reading, Optional<WorkerVitals> memory) {
        OptionalDouble gc() {
            return memory.stream().mapToDouble(WorkerVitals::gc).findFirst();
        }
    }

    static StatisticsTable<?> workers(Consumer<WorkerSlot> openLog) {
        TextTable<Row> view = new TextTable<Row>(row -> row.reading().worker(), "No worker is assigned yet.")
                .number(
                        "Uptime",
                        row -> row.reading().uptime().map(LiveNumbers::span).orElse(LiveNumbers.MISSING),
                        row -> (double)
                                row.reading().uptime().orElse(Duration.ZERO).toSeconds())
                .text("Worker", 2, row -> row.reading().worker().toString())
                .text("Heap", 2, row -> row.memory().map(TopologyTables::heap).orElse(LiveNumbers.MISSING))
                .number(
                        "In GC",
                        row -> LiveNumbers.share(row.gc()),
                        row -> row.gc().orElse(-1))
                .text(
                        "Tasks",
                        5,
                        row -> row.reading().tasks().entrySet().stream()
                                .map(tasks -> tasks.getKey() + " ×" + tasks.getValue())
                                .collect(joining(", ")))
                .onOpen(row -> openLog.accept(row.reading().worker()));
        return StatisticsTable.ofTopology(
                "Workers",
                view,
                live -> live.reading().workers().stream()
                        .map(worker -> new Row(
                                worker,
                                live.vitals().stream()
                                        .flatMap(all -> all.workers().stream())
                                        .filter(memory -> memory.worker().equals(worker.worker()))
                                        .findFirst())));
    }

    private static String heap(WorkerVitals memory) {
        return LiveNumbers.whole(memory.heapUsed() >> 20) + " of " + LiveNumbers.whole(memory.heapMax() >> 20) + " MB";
    }

    static StatisticsTable<?> config() {
        TextTable<Map.Entry<String, String>> view = new TextTable<Map.Entry<String, String>>(
                        Map.Entry::getKey, "No setting matches.")
                .text("Setting", 4, Map.Entry::getKey)
                .text("Value in effect", 5, setting -> Passwords.hide(setting.getKey(), setting.getValue()));
        return StatisticsTable.ofTopology("Config", view, live -> live.reading().config().values().entrySet().stream());
    }
}
