package dev.isobar.components.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a source's messages into records, good or bad, by their format. Used by one thread at a time. */
public final class MessageDecoder {
    public static final int MAX_BYTES = 1_000_000;

    private static final int KEPT_OF_TOO_LONG = 1_000;

    private static final String TOO_LONG = String.format(Locale.ROOT, "it has more than %,d bytes", MAX_BYTES);

    private final Format format;
    private final Secrets secrets;
    private Format.@Nullable Decoder decoder;

    public MessageDecoder(Format format, Secrets secrets) {
        this.format = format;
        this.secrets = secrets;
    }

    public static Source.Bad tooLong(Origin origin, byte[] start) {
        return new Source.Bad(origin, TOO_LONG, new String(start, 0, Math.min(start.length, KEPT_OF_TOO_LONG), UTF_8));
    }

    /** For {@link Source#decodeAgain}. {@code isMessage} is false for a letter whose text is not one whole, unread message. */
    public List<Source.Item> decodeAgain(List<Source.Bad> records, Predicate<Source.Bad> isMessage) throws IOException {
        List<Source.Item> items = new ArrayList<>();
        for (Source.Bad bad : records) {
            items.add(
                    isMessage.test(bad) && !bad.reason().equals(TOO_LONG)
                            ? decode(bad.origin(), ValueText.toMessage(bad.text()))
                            : new Source.Loss("the letter does not have the message as it came"));
        }
        return items;
    }

    /** For a source with no positions. */
    public Source.Item decode(Origin origin, byte[] message) throws IOException {
        return decode(origin, Source.ONLY_SPLIT, 0, message);
    }

    /** Throws only if a service that the format needs is down. The message should then be tried again. */
    public Source.Item decode(Origin origin, String split, long position, byte[] message) throws IOException {
        if (message.length > MAX_BYTES) {
            return tooLong(origin, message).at(split, position);
        }
        if (decoder == null) {
            decoder = format.decoder(secrets);
        }
        try {
            return new Source.Good(origin, split, position, decoder.decode(message));
        } catch (BadValueException e) {
            return new Source.Bad(origin, split, position, BadValueException.reason(e), ValueText.ofMessage(message));
        }
    }
}
