package dev.isobar.components.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.cell.Spelling;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
    @TempDir
    Path folder;

    private FileSource source(String text) throws IOException {
        return FileSource.of(InputFile.onDisk(
                Files.writeString(folder.resolve("in.txt"), text).toString()));
    }

    private FileSource flights(String text) throws IOException {
        return source(text).reading(Field.of("delay", Type.LONG)).reading(Field.of("origin", Type.STRING));
    }

    /** Good records as their values, bad ones as "line: reason". */
    private static List<String> read(Source source, int share, int shares) throws IOException {
        List<String> items = new ArrayList<>();
        try (Source.Records records =
                source.open(new Task("run", "in", share, shares, Secrets.NONE), Source.Start.CLEAN)) {
            assertThat(records.next()).containsInstanceOf(Source.Splits.class);
            for (Optional<Source.Item> next = records.next();
                    items.size() < 10 && next.isPresent();
                    next = records.next()) {
                items.add(
                        next.get() instanceof Source.Bad bad
                                ? bad.origin().line() + ": " + bad.reason()
                                : ((Source.Good) next.get()).values().toString());
            }
        }
        return items;
    }

    private static List<String> read(Source source) throws IOException {
        return read(source, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delay,origin\n66,DTW\n-5,LAS\n",
                "\uFEFF\"delay\",\"origin\"\r\n\"66\",\"DTW\"\r\n\"-5\",\"LAS\"",
                "delay,origin\r66,DTW\r-5,LAS\r",
                "sep=;\nDELAY;Origin\n66,0;DTW\n-5;LAS\n",
                "note\tOrigin\t Delay \n\tDTW\t66\na, b\tLAS\t-5\n",
                "Flights, 2001\n\nBy origin,,\n,,\ndelay,origin,\n\n66,DTW,\n,,\n-5,LAS\n\n",
                "delay | origin\n +66 | DTW \n\u22125.00 | LAS\n",
                "delay,origin,note\n66,DTW,\"two\nlines, \"\"quoted\"\"\"\ndelay,origin,note\n-5,LAS,5\" nail\n",
                "{\"delay\":66,\"origin\":\"DTW\",\"more\":{\"a\":[1]}}\n\n{\"Origin\":\"LAS\",\"DELAY\":\"-5\"}\n"
            })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String text) throws IOException {
        assertThat(read(flights(text))).containsExactly("[66, DTW]", "[-5, LAS]");
    }

    @Test
    void aBadRowCostsItsOwnLineOnly() throws IOException {
        assertThat(read(flights("delay,origin\n1,A\nlate,B\n2,\"C\n3\n,E\n4,F,G\n" + "9".repeat(TextInput.MAX_CHARS + 1)
                        + "\n5,H\n")))
                .containsExactly(
                        "[1, A]",
                        "3: delay: \"late\" is not a number",
                        "4: a quote is not closed, or has text after it. If quotes are only text here, set Quotes to none",
                        "5: the header has 2 columns, but this row has 1",
                        "6: delay: there is no value. Mark the field optional if that is allowed",
                        "7: the header has 2 columns, but this row has 3",
                        "8: the line has more than 1,000,000 characters",
                        "[5, H]");
    }

    @Test
    void aBadJsonLineCostsItsOwnLineOnly() throws IOException {
        List<String> items = read(flights("{\"delay\":1,\n[1]\n{\"delay\":2}\n{\"a\":" + "[".repeat(5_000)
                + "\n{\"delay\":3,\"origin\":{\"a\": 1}}"));
        assertThat(items)
                .zipSatisfy(
                        List.of(
                                "1: the line is not valid JSON",
                                "2: the line is not a JSON object",
                                "3: origin: there is no value",
                                "4: the line is not valid JSON",
                                "[3, {\"a\": 1}]"),
                        (item, start) -> assertThat(item).startsWith(start));
    }

    @Test
    void aHeaderThatLacksOrRepeatsAColumnIsNamed() {
        assertThatThrownBy(() -> read(flights("Title\nwait;origin\n1;A\n")))
                .hasMessage("in.txt:2: the header has no column delay. It has wait, origin");
        assertThatThrownBy(() -> read(flights("Delay,DELAY,origin\n1,2,A\n")))
                .hasMessageContaining("column 1 or column 2");
    }

    @Test
    void anOptionalFieldIsNullWhereThereIsNoValue() throws IOException {
        assertThat(read(source("a,b\nN/A,NA\n,x\n1,\n")
                        .reading(new Field("a", Type.LONG, true))
                        .reading(new Field("b", Type.STRING, true))))
                .containsExactly("[null, NA]", "[null, x]", "[1, null]");
    }

    @Test
    void textInAnotherEncodingIsRejectedUntilThatIsChosen() throws IOException {
        FileSource source = flights("");
        Files.writeString(folder.resolve("in.txt"), "delay,origin\n1,Köln\n", StandardCharsets.ISO_8859_1);
        assertThat(read(source)).singleElement().asString().contains("2: the line is not UTF-8", "encoding");
        assertThat(read(source.layout(new FileLayout(
                        FileLayout.Content.AUTO,
                        "windows-1252",
                        FileLayout.Separator.AUTO,
                        true,
                        FileLayout.Quotes.AUTO))))
                .containsExactly("[1, Köln]");
    }

    @Test
    void tasksShareTheRecordsAndALoopStartsAgain() throws IOException {
        FileSource source = source("n\n1\n2\nx\n4\n5\n").reading(Field.of("n", Type.LONG));
        assertThat(read(source, 0, 3)).containsExactly("[1]", "[4]");
        assertThat(read(source, 1, 3)).containsExactly("[2]", "[5]");
        assertThat(read(source, 2, 3)).containsExactly("4: n: \"x\" is not a number");
        assertThat(read(source.looping(), 0, 2))
                .startsWith("[1]", "4: n: \"x\" is not a number", "[5]", "[2]", "[4]", "[1]");
        assertThat(read(source("n\n").reading(Field.of("n", Type.LONG)).looping()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            ,#DOUBLE#1.234#[1.234]
            ,#DOUBLE#"1,234"#could be 1234 or 1.234
            ,#LONG#"1,234"#[1234]
            ,#DOUBLE#"1,5"#[1.5]
            ;#DOUBLE#1.234,5#[1234.5]
            ;#DOUBLE#1 234,5#[1234.5]
            ;#DOUBLE#0,125#[0.125]
            ;#DOUBLE#1.234#could be 1.234 or 1234
            ;#DOUBLE#1,234#could be 1234 or 1.234
            ,#DOUBLE#1.2.3#not a number
            ,#LONG#(17)#[-17]
            ;#DOUBLE#17,5-#[-17.5]
            ,#LONG#1.5#not a whole number
            ,#LONG#1e9999#not a whole number
            ,#BOOLEAN#Yes#[true]
            ,#TIMESTAMP#2001/01/02 00:47#[2001-01-02T00:47:00Z]
            ,#TIMESTAMP#2001-01-02T00:47:01.5+01:00#[2001-01-01T23:47:01.500Z]
            ,#TIMESTAMP#02.01.2001#[2001-01-02T00:00:00Z]
            ,#TIMESTAMP#"Jan 2, 2001 12:47 AM"#[2001-01-02T00:47:00Z]
            ,#TIMESTAMP#2-Jan-2001#[2001-01-02T00:00:00Z]
            ,#TIMESTAMP#1/13/2001 1:05 pm#[2001-01-13T13:05:00Z]
            ,#TIMESTAMP#01/02/2001#day or the month first
            ,#TIMESTAMP#01/02/03#which part is the year
            ,#TIMESTAMP#2001-02-30#that exists
            """)
    void aValueIsReadOrItsAmbiguityNamed(char separator, Type.Scalar type, String cell, String expected)
            throws IOException {
        assertThat(read(source("v" + separator + "w\n" + cell + separator + "x\n")
                        .reading(Field.of("v", type))))
                .singleElement()
                .asString()
                .contains(expected);
    }

    @Test
    void theUserSettlesAnAmbiguity() throws IOException {
        assertThat(read(source("n;d\n1.234;01/02/2001\n")
                        .reading(Field.of("n", Type.LONG))
                        .reading(Field.of("d", Type.TIMESTAMP))
                        .spelled(Spelling.AUTO.as("comma").as("month-first"))))
                .containsExactly("[1234, 2001-01-02T00:00:00Z]");
    }

    @Test
    void columnsAreFoundWithTheNarrowestTypeThatLosesNothing() throws IOException {
        assertThat(source(
                                "Report;;;;\n\nwhen;n;x;zip;ok\n2001/01/01 00:47;1;1,5;01234;true\n2001/01/02 01:00;;2;99999;FALSE\n")
                        .findFormat()
                        .orElseThrow()
                        .columns()
                        .stream()
                        .map(FoundFormat.Column::found))
                .containsExactly(
                        new FoundColumn("when", Type.TIMESTAMP, false),
                        new FoundColumn("n", Type.LONG, true),
                        new FoundColumn("x", Type.DOUBLE, false),
                        new FoundColumn("zip", Type.STRING, false),
                        new FoundColumn("ok", Type.BOOLEAN, false));
        assertThat(source("{\"id\":\"12\",\"n\":1.0}\n{\"id\":\"13\"}\n").findFormat().orElseThrow().columns().stream()
                        .map(FoundFormat.Column::found))
                .containsExactly(new FoundColumn("id", Type.STRING, false), new FoundColumn("n", Type.DOUBLE, true));
    }
}
