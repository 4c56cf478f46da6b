package dev.isobar.components;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.TextFormat;
import dev.isobar.components.kafka.KafkaSource;
import dev.isobar.components.kafka.KafkaTopic;
import dev.isobar.components.kafka.MessageMetadata;
import dev.isobar.components.kafka.StartPosition;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.tail.TailSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecodingAgainTest {
    private static final Origin ORIGIN = new Origin("in.csv", 3);
    private static final Format TEXT = new TextFormat(Field.of("value", Type.STRING));

    private static Source.Item again(Source source, Source.Bad bad) throws IOException {
        return source.decodeAgain(Task.alone("run"), List.of(bad)).get(0);
    }

    private static List<?> values(Source.Item item) {
        return ((Source.Good) item).values();
    }

    private static KafkaSource kafka(Format format, MessageMetadata metadata) {
        return new KafkaSource(new KafkaTopic("unused", "in"), "group", StartPosition.Edge.BEGINNING, format, metadata);
    }

    @Test
    void aRowIsReadAgainUnderItsHeaderUnlessTheFileHasChangedThere(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), "note,n\na,1\nb,2.5\n");
        Source.Bad letter = new Source.Bad(ORIGIN, "n: 2.5 is no long", "b,2.5");
        Source same = FileSource.of(InputFile.onDisk(file.toString())).reading(Field.of("n", Type.LONG));
        Source fixed = FileSource.of(InputFile.onDisk(file.toString())).reading(Field.of("n", Type.DOUBLE));

        assertThat(again(same, letter)).isInstanceOf(Source.Bad.class);
        assertThat(values(again(fixed, letter))).isEqualTo(List.of(2.5));

        Files.writeString(file, "note,n\nb,2.5\na,1\n");
        assertThat(again(fixed, letter)).isInstanceOf(Source.Loss.class);
    }

    @Test
    void aMessageComesBackWithEveryByte() throws IOException {
        byte[] message = {(byte) 0xff, 0, 7};

        assertThat(ValueText.toMessage(ValueText.ofMessage(message))).isEqualTo(message);
        assertThat(values(again(kafka(TEXT, new MessageMetadata()), new Source.Bad(ORIGIN, "no", "base64:QQ=="))))
                .isEqualTo(List.of("base64:QQ=="));
    }

    @Test
    void aLetterThatLacksPartOfItsRecordIsNotDecoded() throws IOException {
        Source tail = new TailSource("app.log", true, "UTF-8", Duration.ZERO, TEXT);
        Source keyed = kafka(TEXT, new MessageMetadata().key(Field.of("key", Type.STRING)));

        assertThat(again(tail, MessageDecoder.tooLong(ORIGIN, new byte[2_000]))).isInstanceOf(Source.Loss.class);
        assertThat(again(tail, new Source.Bad(ORIGIN, "it is not UTF-8 text", "a")))
                .isInstanceOf(Source.Loss.class);
        assertThatThrownBy(() -> again(keyed, new Source.Bad(ORIGIN, "no", "a")))
                .hasMessageContaining("also reads key");
    }
}
