package dev.isobar.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;

/** Writes a value as text, for a place with no types of its own, such as a CSV cell, a message's key or a Redis hash. */
@PublicApi
public final class ValueText {
    private static final String BASE64 = "base64:";

    private ValueText() {}

    /** Numbers in plain digits, dates and times in ISO 8601, bytes in Base64, and lists and records as JSON. */
    public static String of(Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double number) {
            return digits(number);
        }
        boolean isNested = value instanceof Row || value instanceof Collection || value instanceof Map;
        return isNested ? JsonRows.text(value) : value.toString();
    }

    /** What a dead letter keeps of a message: its text, or Base64 for bytes that are none, so that no byte is lost. */
    public static String ofMessage(byte[] message) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(message)).toString();
        } catch (CharacterCodingException e) {
            return BASE64 + Bytes.of(message);
        }
    }

    /** The message of which {@link #ofMessage} gave this text. */
    public static byte[] toMessage(String text) {
        if (text.startsWith(BASE64)) {
            try {
                byte[] bytes = Base64.getDecoder().decode(text.substring(BASE64.length()));
                if (ofMessage(bytes).equals(text)) {
                    return bytes;
                }
            } catch (IllegalArgumentException notBase64) {
                // The message itself starts with the word.
            }
        }
        return text.getBytes(UTF_8);
    }

    /** The index of the first half of a surrogate pair that lacks its other half, or -1. No encoding can write one. */
    public static int loneSurrogateIn(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (Character.isBmpCodePoint(text.codePointAt(i))) {
                    return i;
                }
                i++;
            }
        }
        return -1;
    }

    /** The fewest digits that read back as this number. Java 17's own conversion gives 1.9999999999999998E23 for 2e23. */
    private static String digits(double number) {
        String shortest = NumberOutput.toString(number, /* useFastWriter= */ true);
        if (shortest.indexOf('E') < 0) {
            return shortest;
        }
        BigDecimal exact = new BigDecimal(shortest).stripTrailingZeros();
        return exact.setScale(Math.max(1, exact.scale())).toPlainString();
    }
}
