package dev.isobar.components.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.components.csv.CsvSink;
import dev.isobar.components.file.FileLayout.Content;
import dev.isobar.components.file.FileLayout.Quotes;
import dev.isobar.components.file.FileLayout.Separator;
import dev.isobar.components.jsonlines.JsonLinesSink;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.RandomValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms in which files come, and the conventions of their columns. */
class FileFormsTest {
    @TempDir
    Path folder;

    private FileSource source(String name, byte[] content, String... fields) throws IOException {
        return FileSource.of(InputFile.onDisk(
                        Files.write(folder.resolve(name), content).toString()))
                .reading(Stream.of(fields)
                        .map(field -> Field.of(field.split(": ", 2)[0], field.split(": ", 2)[1]))
                        .toArray(Field[]::new));
    }

    private FileSource source(String name, String text, String... fields) throws IOException {
        return source(name, text.getBytes(UTF_8), fields);
    }

    private static List<String> read(FileSource source) throws IOException {
        return read(source, Given.TASK, Source.Start.CLEAN);
    }

    private static List<String> read(FileSource source, Task task, Source.Start start) throws IOException {
        List<String> items = new ArrayList<>();
        try (Source.Records records = source.open(task, start)) {
            for (Source.Item item; (item = records.next().orElse(null)) != null; ) {
                if (item instanceof Source.Good good) {
                    items.add(good.values().stream().map(String::valueOf).collect(Collectors.joining(" ")));
                } else if (item instanceof Source.Bad bad) {
                    items.add(bad.origin() + ": " + bad.reason());
                }
            }
        }
        return items;
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(all)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return all.toByteArray();
    }

    @Test
    void aColumnsDecimalMarkHoldsForAllItsCellsAndForNoOtherColumn() throws IOException {
        assertThat(read(source(
                        "a.csv", "a,b\n\"1,250\",\"1,250\"\n\"0,75\",2.5\n\"12,5\",3\n", "a: double", "b: double")))
                .containsExactly("1.25 1250.0", "0.75 2.5", "12.5 3.0");
    }

    @Test
    void everyTaskAndEveryRestartSettlesAColumnAlikeHoweverFarItsEvidenceIs() throws IOException {
        FileSource source =
                source("a.csv", "day\n" + "01/02/2024\n".repeat(5_000) + "01/13/2024\n01/02/2024\n", "day: date");
        Source.Start late = new Source.Start(Map.of(Source.ONLY_SPLIT, new Source.Offset(5_001, "")), false);

        assertThat(read(source, Given.task(1, 2), Source.Start.CLEAN))
                .hasSize(2_501)
                .containsOnly("2024-01-02");
        assertThat(read(source, Given.TASK, late)).containsExactly("2024-01-02");
    }

    @Test
    void aColumnThatContradictsItselfIsRejectedWithBothPlaces() throws IOException {
        FileSource source = source("a.csv", "day\n13/01/2024\n01/14/2024\n2024-01-15\n", "day: date");
        String cause =
                "The column mixes day-first (\"13/01/2024\" at a.csv:2) and month-first (\"01/14/2024\" at a.csv:3)";

        assertThat(read(source))
                .satisfiesExactly(
                        first -> assertThat(first).contains(cause),
                        second -> assertThat(second).contains(cause),
                        third -> assertThat(third).isEqualTo("2024-01-15"));
        assertThat(source.tryFirst(20).doubts()).isEqualTo(Map.of("day", cause));
    }

    @Test
    void aStrayValueIsRejectedAndTheRestOfItsColumnIsRead() throws IOException {
        List<String> items = read(source(
                "a.csv",
                "n;t\n1,5;1711893900\n2.5;1711893900000\n" + "2.5;1711893900\n".repeat(20),
                "n: double",
                "t: timestamp"));

        assertThat(items.get(0)).contains("\"1,5\" is not a number with a decimal point", "\"2.5\" at a.csv:3");
        assertThat(items.get(1)).contains("is not a time in seconds");
        assertThat(items.subList(2, 22)).containsOnly("2.5 2024-03-31T14:05:00Z");
    }

    @Test
    void aColumnHasOneCurrency() throws IOException {
        assertThat(read(source("a.csv", "a;b\n-$1,200.50;12,50 €\n($3);7 €\n", "a: decimal", "b: decimal")))
                .containsExactly("-1200.50 12.50", "-3 7");
        assertThat(read(source("a.csv", "a\n$1.50\n€2.50\n", "a: decimal")))
                .hasSize(2)
                .allMatch(item -> item.contains("mixes $"));
    }

    @Test
    void quotesInAFileWithTabsAreTextUnlessTheyQuoteValues() throws IOException {
        assertThat(read(source("a.tsv", "title\n\"Hi\" she said\n\"open\na 12\"\nlast\n", "title: string")))
                .containsExactly("\"Hi\" she said", "\"open", "a 12\"", "last");
        assertThat(read(source(
                        "a.txt",
                        "n\ttitle\n" + "0\tplain\n".repeat(2_000) + "1\t\"open\n2\ta 12\"\n",
                        "title: string")))
                .endsWith("plain", "\"open", "a 12\"");
        assertThat(read(source("a.tsv", "n\ttitle\n1\t\"two\nlines\"\n2\t\"a \"\"b\"\"\"\n", "title: string")))
                .containsExactly("two\nlines", "a \"b\"");
        assertThat(read(source("a.csv", "title\n\"a\"\n", "title: string")
                        .layout(new FileLayout(Content.CSV, "UTF-8", Separator.COMMA, true, Quotes.NONE))))
                .containsExactly("\"a\"");
    }

    @Test
    void aReplacementCharacterIsTextAndHalfOfACharacterIsRejected() throws IOException {
        assertThat(read(source("a.csv", "s\na\uFFFDb\n", "s: string"))).containsExactly("a\uFFFDb");
        assertThat(read(source("a.jsonl", "{\"s\":\"cut \\ud83d\"}\n{\"s\":\"\uFFFD\"}\n", "s: string")))
                .containsExactly(
                        "a.jsonl:1: s: the text has half of a character, \\ud83d, as if it had been cut", "\uFFFD");
    }

    @Test
    void utf16IsReadOnceItIsChosen() throws IOException {
        FileSource source =
                source("a.csv", "\uFEFFname\r\n\u010A\u0A0D\r\n".getBytes(StandardCharsets.UTF_16LE), "name: string");

        assertThatThrownBy(() -> read(source)).hasMessageContaining("Choose its encoding");
        assertThat(read(source.layout(new FileLayout(Content.AUTO, "UTF-16", Separator.AUTO, true, Quotes.AUTO))))
                .containsExactly("\u010A\u0A0D");
    }

    @Test
    void allMembersOfAGzipFileAreReadAndOneThatIsCutOffIsNamed() throws IOException {
        byte[] packed = gzip("n\n1\n", "2\n", "3");

        assertThat(read(source("a.csv.gz", packed, "n: long"))).containsExactly("1", "2", "3");
        assertThatThrownBy(() -> read(source("a.csv.gz", Arrays.copyOf(packed, packed.length - 10), "n: long")))
                .hasMessage("a.csv.gz is a gzip file that is damaged or cut off");
    }

    @Test
    void aJsonArrayIsReadItemByItem() throws IOException {
        assertThat(read(source(
                        "a.json",
                        "[\n {\"s\": \"a ] \\\" }\",\n  \"n\": [1, 2]},\n 7,\n {\"s\": \"b\", \"n\": []}\n]\n",
                        "s: string",
                        "n: list<long>")))
                .containsExactly("a ] \" } [1, 2]", "a.json:4: the line is not a JSON object", "b []");
        assertThat(read(source("a.json", "[{\"n\":1},{\"n\":\"x\"},{\"n\":3}", "n: long")))
                .containsExactly(
                        "1",
                        "a.json item:2: n: \"x\" is not a number",
                        "3",
                        "a.json item:4: the array has no end, so the file may have been cut off");
        assertThat(read(source("a.json", "{\n \"n\": 1\n}\n{\n \"n\": 2\n}", "n: long")))
                .containsExactly("1", "2");
    }

    @Test
    void withNoHeaderFieldsTakeTheColumnsInOrderOrByNumber() throws IOException {
        FileLayout bare = new FileLayout(Content.CSV, "UTF-8", Separator.AUTO, false, Quotes.AUTO);

        assertThat(read(source("a.csv", "1;a;x\n1;a;x\n2;b;y", "n: long", "column_3: string", "s: string")
                        .layout(bare)
                        .from("s", "2")))
                .containsExactly("1 x a", "1 x a", "2 y b");
        assertThatThrownBy(() -> read(source("a.csv", "1,a\n", "n: long", "s: string", "t: string")
                        .layout(bare)))
                .hasMessage("a.csv:1: t is column 3, but the rows have 2");
    }

    @Test
    void readingOnlyByColumnNumberTakesNoRowForTheHeader() throws IOException {
        assertThat(read(source("a.csv", ",name,age\n7,a,30\n8,b,40\n", "id: long")
                        .from("id", "1")))
                .containsExactly("7", "8");
        assertThat(read(source("a.csv", ",name\n7,a\n8,b\n", "id: long").from("id", "1")))
                .containsExactly("7", "8");
    }

    @Test
    void aLogIsReadAsLinesOfText() throws IOException {
        assertThat(read(source("a.log", "Köln, \"a\n{b".getBytes(ISO_8859_1), "text: string")
                        .layout(new FileLayout(Content.TEXT, "ISO-8859-1", Separator.AUTO, true, Quotes.AUTO))))
                .containsExactly("Köln, \"a", "{b");
    }

    /** CSV cannot tell empty text from null, and its sink marks formulas and its reader joins line breaks, so it gets no bare text. */
    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void whatASinkWritesIsReadBackEqual(String ending) throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            RandomValues random = new RandomValues(seed);
            List<Field> fields = Stream.concat(
                            Stream.of(Field.of("row_number", Type.LONG)),
                            random.fields(3).stream()
                                    .filter(field -> ending.equals("jsonl")
                                            || !(field.type() == Type.STRING
                                                    || (field.type() == Type.BYTES && field.optional()))))
                    .toList();
            List<Row> rows = new ArrayList<>(
                    Stream.generate(() -> random.row(fields)).limit(10).toList());
            String path = folder.resolve(seed + "." + ending).toString();
            Sink sink = ending.equals("csv")
                    ? new CsvSink(path, rows.get(0).fields(), true)
                    : new JsonLinesSink(path, true);
            List<Sink.Refusal> refusals;
            try (Sink.Writer writer = sink.open(Given.TASK)) {
                refusals = writer.write(rows);
            }
            for (int i = refusals.size() - 1; i >= 0; i--) {
                assertThat(refusals.get(i).reason()).containsPattern("half of a character|cannot be written in digits");
                rows.remove(refusals.get(i).row());
            }

            try (Source.Records records = FileSource.of(InputFile.onDisk(path))
                    .reading(fields.toArray(Field[]::new))
                    .readOnce()) {
                for (Row row : rows) {
                    assertThat(records.next().orElseThrow())
                            .as("seed %d", seed)
                            .isInstanceOfSatisfying(
                                    Source.Good.class,
                                    good -> assertThat(good.values()).isEqualTo(row.values()));
                }
                assertThat(records.next()).isEmpty();
            }
        }
    }
}
