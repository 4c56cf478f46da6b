package dev.isobar.api;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a record is written as the bytes of one message: JSON, CSV, text, Avro or Protobuf. Sources, parsers and sinks share
 * it, so the same bytes give the same values everywhere.
 */
@PublicApi
public interface Format extends Serializable {
    /** The fields that it reads or writes. */
    List<Field> fields();

    default List<String> names() {
        return fields().stream().map(Field::name).toList();
    }

    /** What HTTP calls it in a {@code Content-Type} header. */
    default String mediaType() {
        return "application/octet-stream";
    }

    /** Contacts no service yet. */
    Decoder decoder(Secrets secrets) throws IOException;

    /** Contacts no service yet. */
    Encoder encoder(Secrets secrets) throws IOException;

    /** Used by one thread at a time. */
    interface Decoder {
        /**
         * The values of {@link Format#fields}, in a new mutable list.
         *
         * @throws BadValueException if the message is at fault, and should be rejected
         * @throws IOException if a service such as a schema registry is down, and the message should be tried again
         */
        List<@Nullable Object> decode(byte[] message) throws BadValueException, IOException;
    }

    /** Used by one thread at a time. */
    interface Encoder {
        /**
         * A message with the row's values for {@link Format#fields}.
         *
         * @throws BadValueException if the format cannot hold a value exactly
         * @throws IOException if a service such as a schema registry is down, and the row should be tried again
         */
        byte[] encode(Row row) throws BadValueException, IOException;
    }
}
