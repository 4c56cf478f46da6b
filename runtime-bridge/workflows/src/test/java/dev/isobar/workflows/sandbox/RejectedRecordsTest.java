package dev.isobar.workflows.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectedRecordsTest {
    @TempDir
    Path folder;

    private static ComponentReading counting(String card, long rejected) {
        return new ComponentReading(
                card,
                ComponentKind.BOLT,
                1,
                1,
                Counts.UNKNOWN,
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                OptionalLong.of(rejected),
                false);
    }

    @Test
    void deadLettersAreCountedOnceEachInTheirFilesWhateverStormCounted() throws IOException {
        Topology drawing = TopologyFile.parse(Path.of("t.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: generator}
                  step: {type: filter, inputs: [{from: in}]}
                  bad: {type: log-sink, inputs: [{from: step, stream: errors}]}
                """).topology();
        IntFunction<String> letter = id -> "{\"id\":\"" + id + "\",\"component\":\"in\"}";
        Path first = Files.write(
                folder.resolve("first.log"),
                IntStream.range(0, 1_000).mapToObj(letter).toList());
        Path second = Files.write(
                folder.resolve("second.log"),
                IntStream.range(900, 1_200).mapToObj(letter).toList());
        Files.writeString(first, "{\"id\":\"10", StandardOpenOption.APPEND);
        TopologyReading afterARestart = new TopologyReading(
                new TopologySummary("t-1", "t", TopologyStatus.ACTIVE, Duration.ZERO, 1, 1, 1),
                Instant.EPOCH,
                new TopologyConfig(Map.of()),
                List.of(counting("in", 300), counting("step", 5)),
                List.of(),
                List.of());

        RejectedRecords rejected = RejectedRecords.in(
                afterARestart, Checker.check(drawing, Bindings.defaults(folder)), List.of(first, second));

        assertThat(rejected.sentence())
                .isEqualTo("1,205 records were rejected. 1,200 of them are kept in " + first + " and " + second);
    }
}
