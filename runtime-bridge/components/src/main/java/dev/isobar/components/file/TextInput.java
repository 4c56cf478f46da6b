package dev.isobar.components.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file's bytes into pieces of text. Each piece is decoded by itself, so that a byte of another encoding costs one
 * record and is reported with its line.
 */
final class TextInput implements Closeable {
    static final int MAX_CHARS = 1_000_000;
    private static final int MAX_BYTES = 4 * MAX_CHARS;
    private static final int KEPT_OF_TOO_LONG = 1_000;

    /**
     * A line without its line break, or one value of a JSON array.
     *
     * @param number the line on which it starts
     * @param fault why it cannot be read. The text is then only good for showing
     */
    record Line(
            long number,
            String text,
            boolean tooLong,
            @Nullable String fault) {}

    private final String name;
    private final InputStream in;
    private final CharsetDecoder decoder;
    private final byte[] buffer = new byte[1 << 15];
    private byte[] kept = new byte[256];
    private int keptLength;
    private int position;
    private int limit;
    private long line = 1;
    private boolean afterReturn;

    TextInput(String name, InputStream content, String encoding) throws IOException {
        Charset charset = Charset.forName(encoding);
        // In UTF-16, a byte that looks like a line break may be half of any character.
        boolean wide = charset.equals(StandardCharsets.UTF_16);
        this.name = name;
        this.decoder = (wide ? StandardCharsets.UTF_8 : charset).newDecoder();
        this.in = wide
                ? ReaderInputStream.builder()
                        .setReader(new InputStreamReader(content, charset.newDecoder()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get()
                : BOMInputStream.builder().setInputStream(content).get();
    }

    /** The first bytes, each as one character. Call it before any is read. */
    String start() throws IOException {
        fill();
        return new String(buffer, 0, limit, StandardCharsets.ISO_8859_1);
    }

    /** The line that the next byte is on. */
    long line() {
        return line;
    }

    /** The next byte, or -1 at the end. Any kind of line break is one {@code \n}. */
    int read() throws IOException {
        while (fill()) {
            int next = buffer[position++] & 0xFF;
            boolean endsPair = afterReturn && next == '\n';
            afterReturn = next == '\r';
            if (next != '\r' && next != '\n') {
                return next;
            }
            if (!endsPair) {
                line++;
                return '\n';
            }
        }
        return -1;
    }

    /** Adds a byte to the piece that {@link #take} will return. */
    void keep(int next) {
        if (keptLength == kept.length) {
            if (keptLength > MAX_BYTES) {
                return;
            }
            kept = Arrays.copyOf(kept, 2 * keptLength);
        }
        kept[keptLength++] = (byte) next;
    }

    Line take(long number) {
        int length = keptLength;
        keptLength = 0;
        try {
            if (length <= MAX_BYTES) {
                String text = decoder.decode(ByteBuffer.wrap(kept, 0, length)).toString();
                if (text.length() <= MAX_CHARS) {
                    return new Line(number, text, false, null);
                }
            }
        } catch (CharacterCodingException e) {
            return new Line(
                    number,
                    new String(kept, 0, length, decoder.charset()),
                    false,
                    "the line is not " + decoder.charset() + " text. Choose the file's encoding in the source");
        }
        return new Line(
                number,
                new String(kept, 0, KEPT_OF_TOO_LONG, decoder.charset()),
                true,
                String.format(Locale.ROOT, "the line has more than %,d characters", MAX_CHARS));
    }

    private boolean fill() throws IOException {
        if (position >= limit) {
            try {
                limit = in.readNBytes(buffer, 0, buffer.length);
                position = 0;
            } catch (CharacterCodingException e) {
                throw new BadFileException(name + " is not UTF-16 text. Choose the file's encoding in the source");
            }
        }
        return position < limit;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
