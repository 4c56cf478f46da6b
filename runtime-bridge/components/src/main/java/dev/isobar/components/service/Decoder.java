package dev.isobar.components.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.components.file.FoundColumn;
import dev.isobar.components.file.Message;
import dev.isobar.components.file.WantedFields;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns a message into a record: either its text as one field, or the wanted fields of its JSON. */
public record Decoder(@Nullable WantedFields wanted) implements Serializable {
    public static final int MAX_BYTES = 1_000_000;

    private static final int KEPT_OF_TOO_LONG = 1_000;

    public static Decoder text() {
        return new Decoder(null);
    }

    public static Decoder json(WantedFields wanted) {
        return new Decoder(wanted);
    }

    /** The columns of those messages that are JSON objects. */
    public static List<FoundColumn> findColumns(List<String> messages) throws IOException {
        List<Message> objects = new ArrayList<>();
        String fault = "";
        for (String message : messages) {
            try {
                objects.add(Message.ofJson(message));
            } catch (BadValueException e) {
                fault = BadValueException.reason(e);
            }
        }
        if (objects.isEmpty() && !messages.isEmpty()) {
            throw new IOException("The latest message has no fields, since " + fault + ". Read it as text");
        }
        return Message.findColumns(objects);
    }

    public static Source.Bad tooLong(Origin origin, byte[] start) {
        return new Source.Bad(
                origin,
                String.format(Locale.ROOT, "it has more than %,d bytes", MAX_BYTES),
                new String(start, 0, Math.min(start.length, KEPT_OF_TOO_LONG), UTF_8));
    }

    public List<String> fields() {
        return wanted == null ? List.of("text") : wanted.names();
    }

    /** For a source with no positions. */
    public Source.Item decode(Origin origin, byte[] message) {
        return decode(origin, Source.ONLY_SPLIT, 0, message);
    }

    public Source.Item decode(Origin origin, String split, long position, byte[] message) {
        if (message.length > MAX_BYTES) {
            return tooLong(origin, message).at(split, position);
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(message)).toString();
            return new Source.Good(
                    origin, split, position, wanted == null ? new ArrayList<>(List.of(text)) : wanted.inJson(text));
        } catch (CharacterCodingException e) {
            return new Source.Bad(origin, split, position, "it is not UTF-8 text", new String(message, UTF_8));
        } catch (BadValueException e) {
            return new Source.Bad(origin, split, position, BadValueException.reason(e), new String(message, UTF_8));
        }
    }
}
