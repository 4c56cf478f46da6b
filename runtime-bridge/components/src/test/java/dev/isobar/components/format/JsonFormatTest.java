package dev.isobar.components.format;

import static dev.isobar.components.testing.Given.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.service.MessageDecoder;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormatTest {
    private static final Field ITEMS =
            Field.of("items", "list<record<sku: string, price: decimal, tags: list<long?>?>>");

    private static List<Object> read(String json, Field... fields) throws BadValueException {
        return JsonFormat.of(fields).decoder(Secrets.NONE).decode(json.getBytes(UTF_8));
    }

    private static String written(String type, Object value) throws Exception {
        return new String(
                JsonFormat.of(Field.of("v", type)).encoder(Secrets.NONE).encode(row("v", value)), UTF_8);
    }

    private static String proposed(String... messages) throws Exception {
        return JsonFormat.findColumns(List.of(messages)).stream()
                .map(column -> new Field(column.title(), column.type(), column.optional()).toString())
                .collect(joining(", "));
    }

    @Test
    void nestedValuesAreFoundByLooseNamesAndKeepEveryDigit() throws Exception {
        assertThat(read(
                        """
                        {"Items": [{"SKU": "a", "Price": 12345678901234567.10, "more": {}}], "scan": "AP8=",
                         "customer": {"first-day": "2024-02-29", "address": {"city": "Oslo"}}}""",
                        ITEMS,
                        Field.of("customer", "record<first_day: date, address_city: string>"),
                        Field.of("scan", "bytes")))
                .containsExactly(
                        List.of(row("sku price tags", "a", new BigDecimal("12345678901234567.10"), null)),
                        row("first_day address_city", LocalDate.of(2024, 2, 29), "Oslo"),
                        Bytes.of(new byte[] {0, -1}));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"sku":"a","price":1},{"sku":"b","price":2},{"sku":"c","price":"x"}] | items[2].price: "x" is not a number
            [{"sku":"a","price":1,"tags":[1,null,2.5]}] | items[0].tags[2]: "2.5" is not a whole number
            [{"sku":"a"}]                               | items[0].price: there is no value
            [{"sku":"a","price":1e999999999}]           | items[0].price: a decimal can have 100 digits
            [{"Sku":"a","SKU":"b","price":1}]           | items[0].sku: it could be "Sku" or "SKU"
            [{"sku":"cut \\ud83d","price":1}]           | items[0].sku: the text has half of a character
            [null]                                      | items[0]: there is no value
            [7]                                         | items[0]: it is not a JSON object
            {"sku":"a"}                                 | items: it is not a JSON array
            """)
    void aRejectionNamesThePath(String items, String reason) {
        assertThatThrownBy(() -> read("{\"items\":" + items + "}", ITEMS))
                .isInstanceOf(BadValueException.class)
                .hasMessageStartingWith(reason);
    }

    @Test
    void aLongListIsReadWhole() throws Exception {
        String items = IntStream.range(0, 5_000)
                .mapToObj(n -> "{\"sku\": \"s" + n + "\", \"price\": " + n + ", \"tags\": [" + n + "]}")
                .collect(joining(", "));

        assertThat(read("{\"items\": [" + items + "]}", ITEMS).get(0))
                .isEqualTo(IntStream.range(0, 5_000)
                        .mapToObj(n -> row("sku price tags", "s" + n, new BigDecimal(n), List.of((long) n)))
                        .toList());
    }

    @Test
    void nestingPastTheLimitIsRejected() {
        assertThatThrownBy(() -> read("{\"items\":" + "[".repeat(100_000), ITEMS))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining("nesting depth");
    }

    @Test
    void aFileReadsTheSameJsonAsAMessage(@TempDir Path folder) throws Exception {
        List<String> lines = List.of(
                "{\"after\":{\"id\":7},\"note\":\"\",\"items\":[{\"sku\":\"\uFFFD\",\"price\":0.10}]}",
                "{\"after\":\"{\\\"id\\\":8}\",\"items\":[]}",
                "{\"note\":\"cut \\ud83d\",\"items\":[]}");
        Field id = Field.of("after_id", "long?");
        Field note = Field.of("note", "string?");
        FileSource file = FileSource.of(InputFile.onDisk(
                        Files.write(folder.resolve("a.jsonl"), lines).toString()))
                .reading(id)
                .reading(note)
                .reading(ITEMS);
        MessageDecoder messages = new MessageDecoder(JsonFormat.of(id, note, ITEMS), Secrets.NONE);

        List<Object> outcomes = new ArrayList<>();
        try (Source.Records records = file.readOnce()) {
            for (String line : lines) {
                Object outcome = outcome(records.next().orElseThrow());
                assertThat(outcome(messages.decode(new Origin("topic", 0), line.getBytes(UTF_8))))
                        .isEqualTo(outcome);
                outcomes.add(outcome);
            }
        }
        assertThat(outcomes.get(0))
                .isEqualTo(List.of(7L, "", List.of(row("sku price tags", "\uFFFD", new BigDecimal("0.10"), null))));
        assertThat(outcomes.get(1)).hasToString("[8, null, []]");
        assertThat(outcomes.get(2)).asString().startsWith("note: the text has half of a character");
    }

    private static Object outcome(Source.Item item) {
        return item instanceof Source.Good good ? good.values() : ((Source.Bad) item).reason();
    }

    @Test
    void aByteOrderMarkIsSkipped() throws Exception {
        assertThat(read("\uFEFF{\"n\":1}", Field.of("n", "long"))).containsExactly(1L);
        assertThat(proposed("\uFEFF{\"n\":1}")).isEqualTo("n: long");
    }

    @Test
    void aMessageThatIsNotUtf8IsKeptByteForByte() throws Exception {
        Origin origin = new Origin("topic", 0);

        assertThat(new MessageDecoder(JsonFormat.of(), Secrets.NONE).decode(origin, "é".getBytes(ISO_8859_1)))
                .isEqualTo(new Source.Bad(origin, "it is not UTF-8 text", "base64:6Q=="));
    }

    @ParameterizedTest
    @CsvSource({
        "12345678.9, 12345678.9",
        "5e-4, 0.0005",
        "1e7, 10000000.0",
        "2e23, 200000000000000000000000.0",
        "-1.5, -1.5"
    })
    void aDoubleIsWrittenInItsFewestPlainDigits(double value, String digits) throws Exception {
        assertThat(written("double", value)).isEqualTo("{\"v\":" + digits + "}");
    }

    @Test
    void aDecimalIsWrittenWithItsScale() throws Exception {
        assertThat(written("list<decimal>", List.of(new BigDecimal("12.50"), new BigDecimal("1E-7"))))
                .isEqualTo("{\"v\":[12.50,0.0000001]}");
    }

    @Test
    void whatJsonCannotHoldIsRefusedWithItsPath() {
        assertThatThrownBy(() -> written("list<record<x: double>>", List.of(row("x", 1.0), row("x", Double.NaN))))
                .hasMessage("v[1].x: NaN cannot be written in digits");
    }

    @Test
    void aDeadLetterCanQuoteHalfOfACharacter() {
        assertThat(JsonRows.text("\ude00 😀 \ud83d")).isEqualTo("\"\\ude00 😀 \\ud83d\"");
    }

    @Test
    void proposeOffersRecordsListsDatesAndMoney() throws Exception {
        assertThat(proposed("""
                        {"day": "2024-03-31", "customer": {"First Name": "Ann"}, "notes": [],
                         "items": [{"qty": 1, "price": 12.50}, {"qty": 2, "price": 0.99, "gift": true}]}""", """
                        {"day": "2024-04-01", "customer": null, "notes": [], "items": [], "grid": [[1, null]]}"""))
                .isEqualTo("day: date, customer: record<First_Name: string>?, notes: list<string>,"
                        + " items: list<record<qty: long, price: decimal, gift: boolean?>>, grid: list<list<long?>>?");
    }

    @Test
    void proposeLeavesAsTextWhatHasNoOneShape() throws Exception {
        String map = IntStream.range(0, 300).mapToObj(n -> "\"k" + n + "\":1").collect(joining(",", "{", "}"));

        assertThat(proposed("{\"a\": {\"b\": 1}, \"e\": {}, \"m\": " + map + "}", "{\"a\": [1], \"e\": {}, \"m\": {}}"))
                .isEqualTo("a: string, e: string, m: string");
    }
}
