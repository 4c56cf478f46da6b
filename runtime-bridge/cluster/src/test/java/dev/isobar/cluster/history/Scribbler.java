package dev.isobar.cluster.history;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Another process, which records until it is killed. After each moment it prints its number, or why it was not written. */
final class Scribbler {
    private Scribbler() {}

    /** Takes the folder and the topology's name. */
    public static void main(String[] args) {
        History history = new History(Path.of(args[0]));
        Recording recording = history.record(HistoryKey.inSandbox(args[1]));
        for (int step = 0; !System.out.checkError(); step++) {
            recording.see(moment(step));
            history.flush();
            System.out.println(history.fault().orElse(String.valueOf(step)));
        }
    }

    private static LiveTopology moment(int step) {
        List<LiveComponent> components = IntStream.range(0, 20)
                .mapToObj(any ->
                        ComponentReading.unreported(UUID.randomUUID().toString(), ComponentKind.BOLT, 1, 1, List.of()))
                .map(reading -> new LiveComponent(reading, Rates.UNKNOWN, Map.of(), Map.of(), List.of()))
                .toList();
        TopologyReading reading = new TopologyReading(
                new TopologySummary("run", "name", TopologyStatus.ACTIVE, Duration.ZERO, 1, 1, 1),
                Instant.ofEpochSecond(1_000_000L + step),
                new TopologyConfig(Map.of()),
                List.of(),
                List.of(),
                List.of());
        return new LiveTopology(
                reading,
                components,
                List.of(),
                Verdict.of(Verdict.Cause.PROGRESSING, ""),
                Optional.empty(),
                0,
                Optional.empty());
    }
}
