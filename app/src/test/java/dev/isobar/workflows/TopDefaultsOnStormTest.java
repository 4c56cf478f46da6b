package dev.isobar.workflows;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.workflows.sandbox.SandboxRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Top N with no window, time or key of its own ranks what its input means. */
class TopDefaultsOnStormTest {
    private static final String DRAWING = """
            isobar: 1
            components:
              in:
                type: file-source
                properties: {path: in.csv, fields: [{name: k, type: string}, {name: at, type: timestamp}]}
              hourly:
                type: aggregate
                executors: 2
                inputs: [{from: in, grouping: fields, fields: [k]}]
                properties: {key: [k], window: 1h, time: at, figures: [{name: n}]}
              of-hours: {type: top, inputs: [{from: hourly}], properties: {by: n, n: 5}}
              renamed:
                type: select
                inputs: [{from: hourly}]
                properties: {fields: [{field: k}, {field: window_start, as: hour}, {field: n}]}
              of-renamed: {type: top, inputs: [{from: renamed}], properties: {by: n, n: 5}}
              arriving: {type: aggregate, inputs: [{from: in}], properties: {key: [k], window: 100ms, figures: [{name: n}]}}
              of-arrivals: {type: top, inputs: [{from: arriving}], properties: {by: n, n: 2}}
              count: {type: count, inputs: [{from: in}], properties: {key: [k]}}
              spread: {type: filter, executors: 2, inputs: [{from: count}], properties: {condition: 'true'}}
              highest: {type: top, inputs: [{from: spread}], properties: {by: count, n: 3, window: ''}}
              lowest: {type: top, inputs: [{from: spread}], properties: {by: count, n: 3, window: '', order: lowest}}
            """;

    private static final Instant START = Instant.parse("2024-03-01T00:00:00Z");

    private record Event(String key, Instant at) {}

    @TempDir
    Path project;

    @Test
    void eachWindowAndEachKeysLatestCountIsRankedOnce() throws Exception {
        Random random = new Random(1);
        List<Event> events = IntStream.range(0, 3_000)
                .mapToObj(i -> new Event("k" + random.nextInt(1 + random.nextInt(9)), START.plusSeconds(6L * i)))
                .toList();
        Files.write(
                project.resolve("in.csv"),
                Stream.concat(Stream.of("k,at"), events.stream().map(event -> event.key() + "," + event.at()))
                        .toList());
        StringBuilder yaml = new StringBuilder(DRAWING);
        for (String card : List.of("of-hours", "of-renamed", "arriving", "of-arrivals", "highest", "lowest")) {
            yaml.append("  %1$s-out: {type: file-sink, inputs: [{from: %1$s}], properties: {path: %1$s.jsonl}}\n"
                    .formatted(card));
        }
        try (Workflows workflows = Workflows.ofThisUser()) {
            SandboxRun run = Runs.start(
                    workflows.runner(),
                    Files.writeString(project.resolve("top.topology.yaml"), yaml),
                    project,
                    Map.of());
            Runs.await(run, run::isDone);
            workflows.runner().stop(run);
        }

        List<List<Object>> hours = new ArrayList<>();
        events.stream()
                .collect(groupingBy(
                        event -> event.at().truncatedTo(ChronoUnit.HOURS), groupingBy(Event::key, counting())))
                .forEach((hour, counts) -> counts.forEach((key, n) -> hours.add(List.of(key, n, hour.toString()))));
        assertThat(rows("of-hours", "k", "n", "window_start", "rank"))
                .hasSize(25)
                .containsExactlyInAnyOrderElementsOf(best(5, hours));
        assertThat(rows("of-renamed", "k", "n", "hour", "rank")).containsExactlyInAnyOrderElementsOf(best(5, hours));
        assertThat(rows("of-arrivals", "k", "n", "window_start", "rank"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(best(2, rows("arriving", "k", "n", "window_start")));

        List<List<Object>> totals = events.stream().collect(groupingBy(Event::key, counting())).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(total -> List.<Object>of(total.getKey(), total.getValue()))
                .toList();
        assertThat(rows("lowest", "k", "count")).containsExactlyInAnyOrderElementsOf(totals.subList(0, 3));
        assertThat(rows("highest", "k", "count"))
                .containsExactlyInAnyOrderElementsOf(totals.subList(totals.size() - 3, totals.size()));
    }

    /** Takes rows of a key, a count and a window, and gives the best of each window with their rank. */
    private static List<List<Object>> best(int n, List<List<Object>> results) {
        List<List<Object>> ranked = new ArrayList<>();
        for (List<List<Object>> window :
                results.stream().collect(groupingBy(row -> row.get(2))).values()) {
            List<List<Object>> sorted = window.stream()
                    .sorted(Comparator.<List<Object>>comparingLong(row -> -(Long) row.get(1))
                            .thenComparing(row -> (String) row.get(0)))
                    .limit(n)
                    .toList();
            for (int i = 0; i < sorted.size(); i++) {
                List<Object> row = new ArrayList<>(sorted.get(i));
                row.add(i + 1L);
                ranked.add(row);
            }
        }
        return ranked;
    }

    private List<List<Object>> rows(String card, String... fields) {
        return Runs.rows(project.resolve(card + ".jsonl"), fields);
    }
}
