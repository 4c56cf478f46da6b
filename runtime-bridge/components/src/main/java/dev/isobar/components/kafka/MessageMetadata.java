package dev.isobar.components.kafka;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.components.format.TextFormat;
import dev.isobar.components.schema.Projection;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The fields that a source takes from what Kafka keeps beside a message's value. */
public final class MessageMetadata implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<String> HEADER = List.of("name", "value");

    private enum Part {
        KEY,
        KEY_BY_SCHEMA,
        HEADER,
        HEADERS,
        TIMESTAMP,
        PARTITION,
        OFFSET
    }

    /** @param format for a key or a header, which it reads as the field, or as the fields of that record */
    private record Wanted(Field field, Part part, String header, Format format) implements Serializable {}

    private final List<Wanted> wanted = new ArrayList<>();

    private MessageMetadata add(Field field, Part part, String header) {
        Field text = Field.of(Projection.WHOLE_MESSAGE, field.type());
        wanted.add(new Wanted(field, part, header, new TextFormat(text)));
        return this;
    }

    /** The key's bytes, or else its text as a value of the field's type. */
    public MessageMetadata key(Field field) {
        return add(field, Part.KEY, "");
    }

    /** The key, by a format that reads the fields of a record, or the one field {@code value} for any other type. */
    public MessageMetadata keyBySchema(Field field, Format format) {
        wanted.add(new Wanted(field, Part.KEY_BY_SCHEMA, "", format));
        return this;
    }

    /** The last header with this name, read as a key is. */
    public MessageMetadata header(Field field, String name) {
        return add(field, Part.HEADER, name);
    }

    /** All headers in their order, as records with a name and optional bytes. */
    public MessageMetadata headers(Field field) {
        return add(field, Part.HEADERS, "");
    }

    public MessageMetadata timestamp(Field field) {
        return add(field, Part.TIMESTAMP, "");
    }

    public MessageMetadata partition(Field field) {
        return add(field, Part.PARTITION, "");
    }

    public MessageMetadata offset(Field field) {
        return add(field, Part.OFFSET, "");
    }

    List<String> names() {
        return wanted.stream().map(one -> one.field().name()).toList();
    }

    /** Used by one thread at a time. */
    final class Reader {
        private final List<Format.Decoder> decoders = new ArrayList<>();

        Reader(Secrets secrets) throws IOException {
            for (Wanted one : wanted) {
                decoders.add(one.format().decoder(secrets));
            }
        }

        void addTo(List<@Nullable Object> values, ConsumerRecord<byte[], byte[]> message)
                throws BadValueException, IOException {
            for (int i = 0; i < wanted.size(); i++) {
                Field field = wanted.get(i).field();
                try {
                    Object value = read(wanted.get(i), decoders.get(i), message);
                    if (value == null && !field.optional()) {
                        throw new BadValueException("there is no value. Mark the field optional if that is allowed");
                    }
                    values.add(value);
                } catch (BadValueException e) {
                    String reason = BadValueException.reason(e).replaceFirst("^" + Projection.WHOLE_MESSAGE + ": ", "");
                    throw new BadValueException(field.name() + ": " + reason);
                }
            }
        }
    }

    private static @Nullable Object read(Wanted one, Format.Decoder decoder, ConsumerRecord<byte[], byte[]> message)
            throws BadValueException, IOException {
        Type type = one.field().type();
        return switch (one.part()) {
            case KEY -> plain(message.key(), type, decoder);
            case KEY_BY_SCHEMA -> {
                List<@Nullable Object> values = message.key() == null ? null : decoder.decode(message.key());
                yield values == null
                        ? null
                        : type instanceof Type.RecordOf ? new Row(one.format().names(), values) : values.get(0);
            }
            case HEADER -> {
                Header header = message.headers().lastHeader(one.header());
                yield header == null ? null : plain(header.value(), type, decoder);
            }
            case HEADERS -> {
                List<Row> headers = new ArrayList<>();
                for (Header header : message.headers()) {
                    Bytes value = header.value() == null ? null : Bytes.of(header.value());
                    headers.add(new Row(HEADER, Arrays.asList(header.key(), value)));
                }
                yield headers;
            }
            case TIMESTAMP -> message.timestamp() < 0 ? null : Instant.ofEpochMilli(message.timestamp());
            case PARTITION -> Long.valueOf(message.partition());
            case OFFSET -> Long.valueOf(message.offset());
        };
    }

    private static @Nullable Object plain(byte @Nullable [] bytes, Type type, Format.Decoder text)
            throws BadValueException, IOException {
        if (bytes == null) {
            return null;
        } else if (type == Type.BYTES) {
            return Bytes.of(bytes);
        } else if (bytes.length > 0 && bytes[0] == 0) {
            // A small binary number and a registry's prefix are both valid UTF-8.
            throw new BadValueException(
                    "it starts with a zero byte, so it is no text. Read it as bytes, or by its schema");
        }
        return text.decode(bytes).get(0);
    }
}
