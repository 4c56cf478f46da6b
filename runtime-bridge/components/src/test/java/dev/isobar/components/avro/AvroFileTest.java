package dev.isobar.components.avro;

import static dev.isobar.components.testing.Messages.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.components.file.BadFileException;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Messages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFileTest {
    private static final Schema SCHEMA = new Schema.Parser().parse("""
            {"type": "record", "name": "R", "fields": [{"name": "n", "type": "long"}, {"name": "note", "type": ["null", "string"]}]}""");

    @TempDir
    Path folder;

    /** By Apache's writer, in blocks of 10 records. Record 7 has no note. */
    private static byte[] container(String codec, int records) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(SCHEMA))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(SCHEMA, bytes);
            for (long n = 1; n <= records; n++) {
                writer.append(new GenericRecordBuilder(SCHEMA)
                        .set("n", n)
                        .set("note", n == 7 ? null : "x")
                        .build());
                if (n % 10 == 0) {
                    writer.sync();
                }
            }
        }
        return bytes.toByteArray();
    }

    private List<Source.Item> read(byte[] content) throws IOException {
        Field[] fields = fields("id: long, note: string");
        FileSource source = FileSource.of(InputFile.onDisk(
                        Files.write(folder.resolve("r.avro"), content).toString()))
                .reading(fields)
                .from("id", "n")
                .binary(new AvroFile());
        List<Source.Item> items = new ArrayList<>();
        try (Source.Records records = source.open(Given.TASK, Source.Start.CLEAN)) {
            for (Optional<Source.Item> item = records.next(); item.isPresent(); item = records.next()) {
                item.filter(read -> read instanceof Source.Good || read instanceof Source.Bad)
                        .ifPresent(items::add);
            }
        }
        return items;
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
    void everyRecordIsReadAndOneThatDoesNotFitIsRejectedAlone(String codec) throws IOException {
        List<Source.Item> items = read(container(codec, 25));

        assertThat(items).hasSize(25);
        for (long n = 1; n <= 25; n++) {
            Origin origin = new Origin("r.avro", n);
            assertThat(items.get((int) n - 1))
                    .isEqualTo(
                            n == 7
                                    ? new Source.Bad(
                                            origin,
                                            "",
                                            6,
                                            "note: there is no value. Mark the field optional if that is allowed",
                                            "{\"n\":7,\"note\":null}")
                                    : new Source.Good(origin, "", n - 1, List.of(n, "x")));
        }
    }

    @Test
    void aFileThatIsCutOffAnywhereButBetweenBlocksIsAnError() throws IOException {
        byte[] whole = container("deflate", 15);
        List<Integer> counts = new ArrayList<>();
        for (int length = 0; length <= whole.length; length++) {
            try {
                counts.add(read(Arrays.copyOf(whole, length)).size());
            } catch (BadFileException e) {
                assertThat(e)
                        .hasMessageMatching(
                                "r.avro is (not an Avro container file|an Avro file that is damaged or cut off)");
            }
        }
        assertThat(counts).containsExactly(0, 10, 15);
    }

    @Test
    void aBlockThatClaimsGigabytesIsRefused() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(container("null", 0));
        file.write(Messages.hex("02 f0ffffff0d"));
        assertThatThrownBy(() -> read(file.toByteArray()))
                .hasMessage("r.avro is damaged, or has a block of more than 64 MB");
    }
}
