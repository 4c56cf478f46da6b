package dev.isobar.compiler.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test proposes, applies the proposal, and reads the file as the drawing then says. */
class FileProposalTest {
    private final Verifier verifier = new Verifier(new Expressions());

    @TempDir
    Path folder;

    private CheckedTopology verify(Topology topology) {
        return verifier.verify(topology, Bindings.defaults(folder), WorkerLocation.HERE);
    }

    private CheckedTopology drawing(String properties) throws IOException {
        Path file = Files.writeString(folder.resolve("t.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {%s}}
                  out: {type: file-sink, inputs: [{from: in}], properties: {path: out/all.jsonl}}
                """.formatted(properties));
        return verify(TopologyFile.read(file).topology());
    }

    private CheckedTopology proposed(String name, String content) throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(folder.resolve(name), content), FileTime.from(Instant.parse("2025-01-01T12:00:00Z")));
        CheckedTopology checked = drawing("path: " + name);
        Topology topology = checked.topology();
        for (Map.Entry<Property, Value> change : FileProposal.of(checked, "in").entrySet()) {
            topology =
                    Edits.setProperty("in", change.getKey(), change.getValue()).apply(topology);
        }
        return verify(topology);
    }

    /** The source's properties but its path and fields, with a table's rows as sorted maps. */
    private static Map<String, String> settings(CheckedTopology checked) {
        Map<String, String> settings = new TreeMap<>();
        checked.component("in").orElseThrow().component().properties().forEach((key, value) -> {
            if (value instanceof Value.Rows table) {
                settings.put(
                        key, table.rows().stream().map(TreeMap::new).toList().toString());
            } else if (value instanceof Value.Text text && !key.equals("path")) {
                settings.put(key, text.text());
            }
        });
        return settings;
    }

    private static String fields(CheckedTopology checked) {
        return checked.component("in")
                .orElseThrow()
                .output("default")
                .orElseThrow()
                .toString();
    }

    private static String firstRecord(CheckedTopology checked) throws IOException {
        assertThat(checked.problems()).isEmpty();
        CheckedComponent card = checked.component("in").orElseThrow();
        try (Source.Records records = FileSources.withFields(
                        card.type().recordFile(card.values()).orElseThrow(), card.values())
                .readOnce()) {
            return ((Source.Good) records.next().orElseThrow()).values().toString();
        }
    }

    private static List<String> problems(CheckedTopology checked) {
        return checked.problems().stream().map(Problem::sentence).toList();
    }

    @Test
    void whatIsFoundIsWrittenIntoTheDrawing() throws IOException {
        CheckedTopology checked = proposed("a.csv", """
                day;seen;price;weight;ts;order_date;logged;id
                01/02/2024;2024-02-01 10:00;1,250;0,5;1711893900.123;20240331;Dec 31 09:19:12;20240331
                13/02/2024;2024-02-13 11:00;0,75;1;1711893901;20240401;Jan  1 09:19:12;20240401
                """);

        assertThat(fields(checked))
                .isEqualTo("day: date, seen: timestamp, price: decimal, weight: double, ts: timestamp,"
                        + " order_date: date, logged: timestamp, id: long");
        assertThat(settings(checked))
                .isEqualTo(
                        Map.of(
                                "format", "csv",
                                "separator", "semicolon",
                                "decimal-mark", "comma",
                                "date-order", "day-first",
                                "zone", "UTC",
                                "written-as",
                                        "[{as=seconds, field=ts}, {as=yyyyMMdd, field=order_date}, {as=MMM d HH:mm:ss, field=logged, until=2025-01-02}]"));
        assertThat(firstRecord(checked))
                .isEqualTo("[2024-02-01, 2024-02-01T10:00:00Z, 1.250, 0.5, 2024-03-31T14:05:00.123Z,"
                        + " 2024-03-31, 2024-12-31T09:19:12Z, 20240331]");
    }

    @Test
    void columnsThatDifferGetARowEachAndOneInDoubtGetsAWarning() throws IOException {
        CheckedTopology checked = proposed("a.csv", "a,b,day\n\"0,5\",0.5,01/02/2024\n");

        assertThat(settings(checked))
                .containsEntry("written-as", "[{as=comma, field=a}, {as=point, field=b}]")
                .doesNotContainKeys("decimal-mark", "date-order");
        assertThat(problems(checked))
                .containsExactly(
                        "in: Values of day will be rejected. No value shows whether the day or the month comes first. Set the date order");
    }

    @Test
    void aNumberWithOnlyThousandsMarksIsWhole() throws IOException {
        assertThat(firstRecord(proposed("a.csv", "qty;weight\n1.200;0,5\n"))).isEqualTo("[1200, 0.5]");
    }

    @Test
    void aNumberThatADoubleWouldRoundIsADecimal() throws IOException {
        assertThat(fields(proposed("a.csv", "a,b,c\n9007199254740.0003,0.30000000000000004,0.1\n")))
                .isEqualTo("a: decimal, b: double, c: double");
    }

    @Test
    void everyColumnGetsANameOfItsOwn() throws IOException {
        String wordy = "How likely is it ".repeat(7) + "?";
        CheckedTopology checked = proposed(
                "a.csv",
                "Change,Change %,Delay (min),class,2nd,x,x,," + wordy + ",\n1,2,3,a,1.5,6,7,8,9,\n1,2,,b,2,6,7,8,9,\n");

        assertThat(fields(checked))
                .startsWith("Change: long, Change_percent: long, Delay_min: long?, _class: string, _2nd: double,"
                        + " column_6: long, column_7: long, column_8: long, How_likely_is_it_How");
        assertThat(firstRecord(checked)).isEqualTo("[1, 2, 3, a, 1.5, 6, 7, 8, 9]");
    }

    @Test
    void aFirstRowOfDataIsNoHeaderButARowOfYearsIs() throws IOException {
        CheckedTopology bare = proposed("a.tsv", "1\t\"Hi\" she said\n2\tlast\n");

        assertThat(settings(bare))
                .isEqualTo(Map.of("format", "csv", "separator", "tab", "header", "false", "quotes", "none"));
        assertThat(firstRecord(bare)).isEqualTo("[1, \"Hi\" she said]");
        assertThat(firstRecord(proposed("b.csv", "country,2020,2021\nNO,1,2\n")))
                .isEqualTo("[NO, 1, 2]");
    }

    @Test
    void jsonKeepsItsNestingAndALogIsText() throws IOException {
        assertThat(fields(proposed(
                        "a.json",
                        "[{\"id\":\"12\",\"n\":1.0,\"items\":[{\"price\":9.5}]},{\"id\":\"13\",\"items\":[]}]")))
                .isEqualTo("id: string, n: double?, items: list<record<price: decimal>>");
        assertThat(firstRecord(proposed("a.log", "10:01:37,123 started\n10:01:38,001 done\n")))
                .isEqualTo("[10:01:37,123 started]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            path: a.csv, written-as: [{field: t, as: YYYY-MM-dd}] | write yyyy for the year
            path: a.csv, written-as: [{field: t, as: yyyy-mm-dd}] | the pattern has no month
            path: a.csv, written-as: [{field: t, as: MMM d}]      | the pattern has no year
            path: a.csv, written-as: [{field: t, as: comma}]      | only a number has a decimal mark
            path: a.csv, zone: Berlin                             | is no time zone
            path: a.csv, watch: true                              | Only a folder or a wildcard can be watched
            path: "*.tsv"                                         | There is no file to read in
            path: "out/*.jsonl", watch: true                      | as its input
            """)
    void aSettingThatCannotWorkIsRefused(String properties, String message) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "t\n2024-03-31\n");
        Files.createDirectory(folder.resolve("out"));

        assertThat(problems(drawing(properties + ", fields: [{name: t, type: date}]")))
                .singleElement()
                .asString()
                .contains(message);
    }
}
