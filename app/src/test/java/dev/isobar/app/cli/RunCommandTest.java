package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    private static final Path SAMPLE = Path.of("../samples/flight-delays");

    @TempDir
    Path folder;

    private Path output() {
        return folder.resolve("out.jsonl");
    }

    /** The sample in a folder of its own, with one piece of its topology replaced. */
    private Path sampleWith(String before, String after) throws IOException {
        Files.copy(SAMPLE.resolve("flights.csv"), folder.resolve("flights.csv"));
        return Files.writeString(
                folder.resolve("a.topology.yaml"),
                Files.readString(SAMPLE.resolve("flight-delays.topology.yaml")).replace(before, after));
    }

    private Map<String, Integer> lastCounts() throws IOException {
        Map<String, Integer> counts = new HashMap<>();
        for (String line : Files.readAllLines(output())) {
            JsonNode count = new ObjectMapper().readTree(line);
            counts.put(count.get("origin").asText(), count.get("count").asInt());
        }
        return counts;
    }

    @Test
    void theSampleCountsTheRealFlights() throws IOException {
        CommandResult run = isobar("run", SAMPLE, "--until-done", "--set", "output=" + output(), "--json");

        assertThat(run.status()).as(run.err()).isZero();
        Map<String, Integer> counts = lastCounts();
        assertThat(counts).hasSize(173).containsAllEntriesOf(Map.of("DFW", 269, "ORD", 254, "LAX", 202));
        assertThat(counts.values().stream().mapToInt(count -> count).sum()).isEqualTo(4_349);
        assertThat(run.component("flights").toString())
                .contains("\"emitted\":20000", "\"acked\":20000", "\"failed\":0");
        assertThat(run.component("count").toString())
                .contains("\"executors\":3", "\"tasks\":3", "\"emitted\":4349", "\"acked\":4349");
        assertThat(ProcessHandle.current().descendants()).isEmpty();

        Path csv = folder.resolve("history.csv");
        isobar("history", "flight-delays", "--csv", csv);
        assertThat(Files.readAllLines(csv))
                .filteredOn(row -> row.contains("\"SPOUT\""))
                .last()
                .asString()
                .contains(",20000,,20000,0,");
        assertThat(isobar("history", "flight-delays").out().strip())
                .contains("Deployed from Isobar")
                .endsWith("Killed from Isobar");
    }

    @Test
    void badRecordsAreShownWithTheirLinesAndFailTheRunButLoseNoOthers() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), """
                Late flights

                Origin;Delay;Date;Distance;Destination
                SFO;20,5;1.1.2001;1;LAX
                SFO;soon;1.1.2001;1;LAX
                SFO;30;1.1.2001;;LAX
                SFO;40;1.1.2001;1;LAX
                """);
        CommandResult run = isobar(
                "run",
                sampleWith("delay > 15", "delay > 15 && distance > 0"),
                "--until-done",
                "--set",
                "input=" + input,
                "--set",
                "output=" + output());

        assertThat(run.status()).isOne();
        assertThat(run.err())
                .contains(
                        "flights: in.csv:5: delay: \"soon\" is not a number",
                        "late: in.csv:6: distance has no value here",
                        "2 records were rejected.");
        assertThat(run.out()).containsPattern("flights +spout +1 +1 +4 +3 +0 +1 ");
        assertThat(lastCounts()).isEqualTo(Map.of("SFO", 2));
        assertThat(Path.of(run.err()
                        .replaceFirst("(?s).*All are kept in (.*)", "$1")
                        .strip()))
                .content()
                .hasLineCount(2)
                .contains("SFO;soon;1.1.2001;1;LAX");
    }

    @Test
    void aCrashLoopFailsTheRun() throws IOException {
        CommandResult run =
                isobar("run", sampleWith("delay > 15", "new byte[Integer.MAX_VALUE].length > 0"), "--until-done");
        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("late: ", "OutOfMemoryError", "keeps crashing");
    }

    @Test
    @Tag("long")
    void aLoopingSourceRunsForATimeAtItsRate() throws IOException {
        Path input =
                Files.writeString(folder.resolve("in.csv"), "date,delay,distance,origin,destination\nd,20,1,SFO,LAX\n");
        Path topology = sampleWith("      fields:\n", "      loop: true\n      rate: 50\n      fields:\n");
        assertThat(isobar("run", topology, "--until-done"))
                .matches(run -> run.status() == 2 && run.err().contains("wait for ever"));

        CommandResult run = isobar("run", topology, "--for", "2s", "--set", "input=" + input, "--json");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.component("flights").get("acked").asLong())
                .isBetween(2L, 50 * (run.json().get("uptimeSeconds").asLong() + 1));
    }

    @Test
    void aFileThatIsobarDidNotWriteIsRefusedBeforeAnythingStarts() throws IOException {
        Files.writeString(output(), "precious");
        CommandResult run = isobar("run", SAMPLE, "--until-done", "--set", "output=" + output());
        assertThat(run.status()).isOne();
        assertThat(run.err())
                .containsPattern("topology.yaml:\\d+: output: .*did not write")
                .doesNotContain("sandbox");
        assertThat(output()).hasContent("precious");
    }

    @Test
    void checkPrintsEachProblemAtItsLine() throws IOException {
        assertThat(isobar("check", SAMPLE))
                .matches(check -> check.status() == 0 && check.out().isEmpty());
        Path topology = sampleWith("grouping: fields, fields: [origin]", "grouping: shuffle");
        CommandResult check = isobar("check", folder);
        assertThat(check.status()).isOne();
        assertThat(check.out())
                .hasLineCount(1)
                .startsWith(topology + ":28: count: The grouping \"shuffle\" from late would send one key to several");
        assertThat(isobar("run", folder).err()).isEqualTo(check.out());

        Files.writeString(topology, "isobar: 1\nspouts: []\n");
        assertThat(isobar("check", folder).out()).startsWith(topology + ":2: Unknown key \"spouts\"");
    }

    @Test
    void aSourceMayBeToldNotToPaceItselfByAcks() throws Exception {
        Path file = Files.writeString(folder.resolve("paced.topology.yaml"), """
                isobar: 1
                components:
                  in:
                    type: generator
                    config: {isobar.source.paced.by.acks: false}
                    properties: {fields: [{name: n, values: 1..9}]}
                  out: {type: log-sink, inputs: [{from: in}]}
                """);

        CommandResult checked = CommandResult.isobar("check", file);

        assertThat(checked.status()).isZero();
        assertThat(checked.out() + checked.err()).doesNotContain("paced.by.acks");
    }

    @Test
    void wrongUsageExitsWithTwo() {
        assertThat(List.of(
                        isobar("run"),
                        isobar("run", SAMPLE, "--for", "soon"),
                        isobar("run", SAMPLE, "--set", "output"),
                        isobar("run", SAMPLE, "--for", "1s", "--until-done"),
                        isobar("chek"),
                        isobar("status")))
                .allMatch(shell -> shell.status() == 2
                        && shell.out().isEmpty()
                        && !shell.err().isEmpty());
        assertThat(isobar(SAMPLE).out()).isEqualTo("window " + SAMPLE);
    }
}
