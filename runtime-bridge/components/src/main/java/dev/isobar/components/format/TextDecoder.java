package dev.isobar.components.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The decoder of a format that is written in characters. As bytes, a message is UTF-8. */
public final class TextDecoder implements Format.Decoder {
    static final String BYTE_ORDER_MARK = "\uFEFF";

    interface Parser {
        List<@Nullable Object> parse(String text) throws BadValueException;
    }

    private final Parser parser;

    TextDecoder(Parser parser) {
        this.parser = parser;
    }

    /** The text of these bytes, which must be valid UTF-8. */
    public static String utf8(byte[] bytes) throws BadValueException {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new BadValueException("it is not UTF-8 text");
        }
    }

    @Override
    public List<@Nullable Object> decode(byte[] message) throws BadValueException {
        return decode(utf8(message));
    }

    /** For a message that is text already. A byte order mark at its start is no part of it. */
    public List<@Nullable Object> decode(String message) throws BadValueException {
        return parser.parse(withoutMark(message));
    }

    /** Without a byte order mark at its start. */
    public static String withoutMark(String text) {
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }
}
