package dev.isobar.components.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.components.avro.AvroFormat;
import dev.isobar.components.protobuf.ProtobufFormat;
import dev.isobar.components.testing.Messages;
import dev.isobar.components.testing.RandomValues;
import dev.isobar.components.testing.RegistryServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaRoundTripTest {
    private static final int TYPES = 40;
    private static final int ROWS = 25;

    @AutoClose
    private final RegistryServer registry = new RegistryServer();

    SchemaRoundTripTest() throws IOException {}

    private SchemaFormat format(String name, List<Field> fields, int seed) {
        Field[] all = fields.toArray(Field[]::new);
        return (name.equals("avro") ? AvroFormat.of(all) : ProtobufFormat.of("", all))
                .registry(new SchemaRegistry(registry.url()), "subject " + seed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "protobuf"})
    void anyValueComesBackEqualOrIsRejectedWithAReason(String name) throws Exception {
        int rejected = 0;
        for (int seed = 0; seed < TYPES; seed++) {
            RandomValues any = new RandomValues(seed);
            RandomValues everyday = RandomValues.everyday(seed);
            List<Field> fields = any.fields(3);
            SchemaFormat format = format(name, fields, seed);
            Format.Encoder encoder = format.encoder(Secrets.NONE);
            Format.Decoder decoder = format.decoder(Secrets.NONE);
            for (int i = 0; i < ROWS; i++) {
                Row usual = everyday.row(fields);
                assertThat(byValue(decoder.decode(encoder.encode(usual)))).isEqualTo(byValue(usual.values()));

                Row odd = any.row(fields);
                byte[] message;
                try {
                    message = encoder.encode(odd);
                } catch (BadValueException e) {
                    assertThat(e)
                            .hasMessageMatching(
                                    "(?s)f\\d: .*(half of a character|does not fit|more digits|years 1 to 9999).*");
                    rejected++;
                    continue;
                }
                assertThat(byValue(decoder.decode(message))).as("%s", fields).isEqualTo(byValue(odd.values()));
            }
            assertThat(Messages.spelled(format.findColumns(List.of(), Secrets.NONE))
                            .replace("?", ""))
                    .isEqualTo(fields.stream()
                            .map(Field::toString)
                            .collect(joining(", "))
                            .replace("?", ""));
        }
        assertThat(rejected).isBetween(1, TYPES * ROWS / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "protobuf"})
    void aDamagedMessageIsReadOrRejectedAndNeverFailsTheSource(String name) throws Exception {
        List<Field> fields = List.of(
                Messages.fields(
                        "a: string?, b: list<record<c: decimal, d: date?, e: list<timestamp?>>>, f: bytes, g: double, h: boolean"));
        Format format = format(name, fields, 0);
        Format.Encoder encoder = format.encoder(Secrets.NONE);
        Format.Decoder decoder = format.decoder(Secrets.NONE);
        RandomValues values = RandomValues.everyday(1);
        Random random = new Random(1);
        int rejected = 0;
        for (int i = 0; i < 3_000; i++) {
            byte[] message = encoder.encode(values.row(fields));
            for (int flips = 0; flips < 3; flips++) {
                message[random.nextInt(RegistryPrefix.LENGTH, message.length)] = (byte) random.nextInt();
            }
            try {
                assertThat(decoder.decode(message)).hasSameSizeAs(fields);
            } catch (BadValueException e) {
                rejected++;
            }
        }
        assertThat(rejected).isGreaterThan(1_000);
    }

    /** Decimals are equal whatever their scale. */
    private static Object byValue(Object value) {
        if (value instanceof Row row) {
            return List.of(row.fields(), byValue(row.values()));
        } else if (value instanceof List<?> items) {
            return items.stream().map(SchemaRoundTripTest::byValue).toList();
        }
        return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
    }
}
