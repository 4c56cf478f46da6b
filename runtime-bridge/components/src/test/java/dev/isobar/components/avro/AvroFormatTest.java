package dev.isobar.components.avro;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Messages.fields;
import static dev.isobar.components.testing.Messages.file;
import static dev.isobar.components.testing.Messages.hex;
import static dev.isobar.components.testing.Messages.read;
import static dev.isobar.components.testing.Messages.spelled;
import static dev.isobar.components.testing.Messages.written;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.components.schema.SchemaFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroFormatTest {
    private static final String ORDER = """
            {"type": "record", "name": "Order", "fields": [
              {"name": "id", "type": "int"},
              {"name": "state", "type": {"type": "enum", "name": "State", "symbols": ["NEW", "PAID"]}},
              {"name": "note", "type": ["null", "string"]},
              {"name": "total", "type": {"type": "fixed", "name": "Total", "size": 2, "logicalType": "decimal", "precision": 4, "scale": 2}},
              {"name": "day", "type": {"type": "int", "logicalType": "date"}},
              {"name": "at", "type": {"type": "long", "logicalType": "timestamp-nanos"}},
              {"name": "local", "type": {"type": "long", "logicalType": "local-timestamp-millis"}},
              {"name": "opens", "type": {"type": "int", "logicalType": "time-millis"}},
              {"name": "weight", "type": "float"},
              {"name": "tags", "type": {"type": "map", "values": "long"}},
              {"name": "items", "type": {"type": "array", "items": {"type": "record", "name": "Item", "fields": [
                {"name": "sku", "type": "string"}]}}}]}""";

    @TempDir
    Path folder;

    private SchemaFormat format(String schema, String fields) throws IOException {
        return AvroFormat.of(fields(fields)).schemaFile(file(folder, "order.avsc", schema));
    }

    /** A record with the one field {@code v}. */
    private SchemaFormat one(String avroType, String type) throws IOException {
        return format(
                "{'type':'record','name':'R','fields':[{'name':'v','type':%s}]}"
                        .formatted(avroType)
                        .replace('\'', '"'),
                "v: " + type);
    }

    /** By Apache's own classes, from Avro's JSON encoding. */
    private static byte[] byApache(String schemaText, String json) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText);
        Object datum =
                new GenericDatumReader<>(schema).read(null, DecoderFactory.get().jsonDecoder(schema, json));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(schema).write(datum, out);
        return bytes.toByteArray();
    }

    private static byte[] order() throws IOException {
        return byApache(ORDER, """
                {"id": 7, "state": "PAID", "note": {"string": "é"}, "total": "\\u00ff\\u0038", "day": -1, "at": -1,
                 "local": 90000000, "opens": 3600001, "weight": 1.5, "tags": {"size": 3}, "items": [{"sku": "a"}]}""");
    }

    @Test
    void theProposedFieldsReadAndWriteTheBytesThatApachesClassesDo() throws Exception {
        String proposed = spelled(format(ORDER, "id: long").findColumns(List.of(), Secrets.NONE));
        assertThat(proposed)
                .isEqualTo(
                        "id: long, state: string, note: string?, total: decimal, day: date, at: timestamp, local: string,"
                                + " opens: string, weight: double, tags: list<record<key: string, value: long>>,"
                                + " items: list<record<sku: string>>");
        Object[] values = {
            7L,
            "PAID",
            "é",
            new BigDecimal("-2.00"),
            LocalDate.parse("1969-12-31"),
            Instant.EPOCH.minusNanos(1),
            "1970-01-02T01:00:00",
            "01:00:00.001",
            1.5,
            List.of(row("key value", "size", 3L)),
            List.of(row("sku", "a"))
        };

        assertThat(read(format(ORDER, proposed), order())).containsExactly(values);
        assertThat(written(format(ORDER, proposed), values)).isEqualTo(order());
    }

    @Test
    void aFieldIsFoundAsInJsonAndTakesAnyTypeThatHoldsItsValue() throws Exception {
        Format format = format(
                        ORDER,
                        "ID: decimal, tags_size: long, size: string, tags: record<size: long, hue: long?>, items: string, gone: long?")
                .from("size", "tags.size");

        assertThat(read(format, order()))
                .containsExactly(new BigDecimal(7), 3L, "3", row("size hue", 3L, null), "[{\"sku\":\"a\"}]", null);
        assertThatThrownBy(() -> read(format(ORDER, "weight: long"), order()))
                .hasMessageStartingWith("weight: 1.5 is not a whole number");
        assertThatThrownBy(() -> read(format(ORDER, "items: list<record<qty: long>>"), order()))
                .hasMessageStartingWith("items[0].qty: there is no value");
    }

    @Test
    void aValueThatTheSchemaWouldChangeIsRefused() throws Exception {
        String cents = "{'type':'bytes','logicalType':'decimal','precision':4,'scale':2}";
        assertThat(written(one(cents, "decimal"), new BigDecimal("1.500"))).isEqualTo(hex("04 0096"));
        refused(cents, "decimal", new BigDecimal("1.505"), "1.505 does not fit");
        refused(cents, "long", 100L, "100 does not fit");
        refused("'int'", "long", 1L << 31, "2147483648 is out of range");
        refused("'long'", "double", 2.7, "2.7 is not a whole number");
        refused("'double'", "long", (1L << 53) + 1, "9007199254740993 has more digits");
        refused("'float'", "double", 0.1, "0.1 has more digits");
        refused("'string'", "string?", null, "there is no value");
        refused("{'type':'enum','name':'E','symbols':['A']}", "string", "B", "\"B\" is not one of A");
        refused("{'type':'fixed','name':'F','size':2}", "bytes", Bytes.of(new byte[3]), "it has 3 bytes");
        refused(
                "{'type':'long','logicalType':'timestamp-millis'}",
                "timestamp",
                Instant.ofEpochSecond(0, 1),
                "1970-01-01T00:00:00.000000001Z has more digits");
        refused(
                "{'type':'long','logicalType':'timestamp-nanos'}",
                "timestamp",
                Instant.parse("2263-01-01T00:00:00Z"),
                "2263-01-01T00:00:00Z is out of range");
        Row entry = row("key value", "a", 1L);
        refused(
                "{'type':'map','values':'long'}",
                "list<record<key: string, value: long>>",
                List.of(entry, entry),
                "it has the key a twice");
    }

    private void refused(String avroType, String type, Object value, String reason) {
        assertThatThrownBy(() -> written(one(avroType, type), value))
                .isInstanceOf(BadValueException.class)
                .hasMessageStartingWith("v: " + reason);
    }

    @Test
    void aUnionTakesTheBranchThatHoldsTheValue() throws Exception {
        Format format = one("['null','string','int','long']", "long?");
        assertThat(written(format, (Object) null)).isEqualTo(hex("00"));
        assertThat(written(format, 1L)).isEqualTo(hex("04 02"));
        assertThat(written(format, 1L << 31)).isEqualTo(hex("06 8080808010"));
    }

    @Test
    void aDecimalKeepsItsScaleWithinItsLimitAndAUuidIsItsText() throws Exception {
        Format decimal = one("{'type':'bytes','logicalType':'big-decimal'}", "decimal");
        BigDecimal exact = new BigDecimal("0." + "3".repeat(50) + "0");
        assertThat(read(decimal, written(decimal, exact))).containsExactly(exact);
        Format cents = one("{'type':'bytes','logicalType':'decimal','precision':4,'scale':2}", "decimal");
        assertThatThrownBy(() -> read(cents, hex("80897a" + "7f".repeat(1_000_000))))
                .hasMessage("v: it is a decimal of more than 200 digits");
        Format uuid = one("{'type':'fixed','name':'U','size':16,'logicalType':'uuid'}", "string");
        String text = "00112233-4455-6677-8899-aabbccddeeff";
        assertThat(written(uuid, text)).isEqualTo(hex(text.replace("-", "")));
        assertThat(read(uuid, hex(text.replace("-", "")))).containsExactly(text);
    }

    @Test
    void fieldsThatDoNotFitTheSchemaAreFoundBeforeAnyRow() throws Exception {
        String schema = """
                {"type": "record", "name": "R", "fields": [{"name": "a", "type": "long"}, {"name": "b", "type": "int", "default": 5}]}""";
        assertThatThrownBy(() -> format(schema, "a: long, c: long").encoder(Secrets.NONE))
                .hasMessageContaining("c: the schema has no such field");
        assertThatThrownBy(() -> format(schema, "b: long").encoder(Secrets.NONE))
                .hasMessageContaining("the schema needs a");
        assertThatThrownBy(() -> format("{\"type\": \"recor\"}", "a: long").decoder(Secrets.NONE))
                .hasMessageStartingWith("order.avsc: it is not a valid Avro schema");
        assertThat(written(format(schema, "a: long, c: long").mayOmit(List.of("c")), 1L, 2L))
                .isEqualTo(hex("02 0a"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'string' | f0ffffff0d | it ends before its record does",
                "{'type':'fixed','name':'F','size':2000000000} | 00 | it ends before its record does",
                "{'type':'array','items':'null'} | f0ffffff0d | more than 1,000,000 values",
                "['null','long'] | 04 | has no choice 2",
                "'string' | 02ff | v: it is not UTF-8 text",
                "'long' | 00 00000001 02 | If it was written with a schema registry"
            })
    void aHostileMessageIsRejectedWithoutTakingWhatItClaims(String avroType, String message, String reason) {
        assertThatThrownBy(() -> read(one(avroType, "string"), hex(message)))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aRecordInsideItselfIsJsonAndItsDepthIsLimited() throws Exception {
        SchemaFormat chain = one("['null','R']", "string?");
        assertThat(spelled(chain.findColumns(List.of(), Secrets.NONE))).isEqualTo("v: string?");
        assertThat(read(chain, hex("02 02 00"))).containsExactly("{\"v\":{\"v\":null}}");
        assertThatThrownBy(() -> read(chain, hex("02".repeat(100_000)))).hasMessage("it is nested more than 100 deep");
    }
}
