package dev.isobar.components.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Cell.Kind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fast path for flat JSON objects that have the same keys, in the same order, as an earlier object. Most messages of a stream
 * do. It only checks the text and finds where each value lies, so a value that nothing reads costs no more than that.
 */
final class SameKeys {
    /** Longer texts are read in the general way, which has the limits on lengths. */
    private static final int LONGEST_TEXT = 64 << 10;

    private static final int LONGEST_NUMBER = 100;
    private static final int NO_MATCH = -1;

    // The forms of a value. A plain string has no escape, nor half of a character, and so is its own text.
    private static final byte PLAIN_STRING = 0;
    private static final byte STRING = 1;
    private static final byte NUMBER = 2;
    private static final byte BOOLEAN = 3;
    private static final byte NULL = 4;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    /** What Latin-1 has in place of any other character. */
    private static final byte REPLACEMENT = '?';

    /** Each key with its quotes. */
    private final String[] keys;

    /** The same as words of eight bytes, or null for a key that has a replacement among them. */
    private final long[] @Nullable [] keyWords;

    private final int[] starts;
    private final int[] ends;
    private final byte[] forms;

    private String text = "";

    /** A byte for each character of the text, so that eight are read at once. Then a 0, at which every scan stops. */
    private byte[] chars = new byte[256];

    /** Takes the keys of a valid object. */
    SameKeys(List<String> keys) {
        this.keys = keys.stream()
                .map(key -> '"' + new String(JsonStringEncoder.getInstance().quoteAsString(key)) + '"')
                .toArray(String[]::new);
        this.keyWords = Stream.of(this.keys).map(SameKeys::words).toArray(long[][]::new);
        this.starts = new int[keys.size()];
        this.ends = new int[keys.size()];
        this.forms = new byte[keys.size()];
    }

    private static long @Nullable [] words(String key) {
        byte[] bytes = Arrays.copyOf(key.getBytes(ISO_8859_1), key.length() + Long.BYTES);
        return key.chars().anyMatch(unit -> unit == REPLACEMENT || unit > 0xFF)
                ? null
                : IntStream.iterate(0, at -> at < key.length(), at -> at + Long.BYTES)
                        .mapToLong(at -> (long) WORDS.get(bytes, at))
                        .toArray();
    }

    /** False if the text has any other shape. {@link Message} then parses it, or reports the error. */
    boolean matches(String json) {
        int length = json.length();
        if (length > LONGEST_TEXT || keys.length == 0) {
            return false;
        }
        load(json);
        int at = 0;
        for (int i = 0; i < keys.length; i++) {
            at = after(i == 0 ? '{' : ',', at);
            at = at == NO_MATCH ? at : afterKey(i, skipSpace(at));
            at = at == NO_MATCH ? at : after(':', at);
            at = at == NO_MATCH ? at : afterValue(i, skipSpace(at));
            if (at == NO_MATCH) {
                return false;
            }
        }
        at = after('}', at);
        return at != NO_MATCH && skipSpace(at) == length;
    }

    private void load(String json) {
        int length = json.length();
        if (chars.length < length + Long.BYTES) {
            chars = new byte[2 * length + Long.BYTES];
        }
        text = json;
        byte[] latin = json.getBytes(ISO_8859_1);
        if (latin.length == length) {
            System.arraycopy(latin, 0, chars, 0, length);
        } else {
            // A surrogate pair has become one byte.
            for (int i = 0; i < length; i++) {
                chars[i] = json.charAt(i) > 0xFF ? REPLACEMENT : (byte) json.charAt(i);
            }
        }
        chars[length] = 0;
    }

    boolean isPlainString(int index) {
        return forms[index] == PLAIN_STRING;
    }

    boolean isNumber(int index) {
        return forms[index] == NUMBER;
    }

    int start(int index) {
        return starts[index];
    }

    int end(int index) {
        return ends[index];
    }

    /** The value of a key in the text that matched last. */
    Cell cell(int index) {
        if (forms[index] == NULL) {
            return Cell.NULL;
        }
        return new Cell(
                forms[index] == STRING ? unescaped(index) : text.substring(starts[index], ends[index]),
                forms[index] == NUMBER ? Kind.NUMBER : forms[index] == BOOLEAN ? Kind.UNTYPED : Kind.STRING);
    }

    private String unescaped(int index) {
        StringBuilder value = new StringBuilder(ends[index] - starts[index]);
        for (int at = starts[index]; at < ends[index]; at++) {
            if (chars[at] != '\\') {
                value.append(text.charAt(at));
            } else if (chars[++at] == 'u') {
                value.append((char) HexFormat.fromHexDigits(text, at + 1, at + 5));
                at += 4;
            } else {
                value.append("\"\\/\b\f\n\r\t".charAt(escapeIndex(chars[at])));
            }
        }
        return value.toString();
    }

    private static int escapeIndex(byte letter) {
        return "\"\\/bfnrt".indexOf(letter);
    }

    private int skipSpace(int from) {
        int at = from;
        for (byte next; (next = chars[at]) <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t'); ) {
            at++;
        }
        return at;
    }

    private int after(char mark, int from) {
        int at = chars[from] == mark ? from : skipSpace(from);
        return chars[at] == mark ? at + 1 : NO_MATCH;
    }

    private int afterKey(int index, int at) {
        int end = at + keys[index].length();
        long[] words = keyWords[index];
        if (words == null || end > text.length()) {
            return text.startsWith(keys[index], at) ? end : NO_MATCH;
        }
        int last = words.length - 1;
        // The shift, which counts modulo 64, drops the bytes after the key.
        long differing = (word(at + last * Long.BYTES) ^ words[last]) << (Byte.SIZE * (at - end));
        for (int i = 0; i < last; i++) {
            differing |= word(at + i * Long.BYTES) ^ words[i];
        }
        return differing == 0 ? end : NO_MATCH;
    }

    private long word(int at) {
        return (long) WORDS.get(chars, at);
    }

    private int afterValue(int index, int at) {
        if (chars[at] == '"') {
            return afterString(index, at + 1);
        }
        byte first = chars[at];
        starts[index] = at;
        forms[index] = first == 'n' ? NULL : first == 't' || first == 'f' ? BOOLEAN : NUMBER;
        ends[index] = forms[index] == NUMBER
                ? afterNumber(at)
                : afterWord(first == 'n' ? "null" : first == 't' ? "true" : "false", at);
        return ends[index];
    }

    private int afterWord(String word, int from) {
        for (int i = 0; i < word.length(); i++) {
            if (chars[from + i] != word.charAt(i)) {
                return NO_MATCH;
            }
        }
        return from + word.length();
    }

    private int afterString(int index, int from) {
        boolean isPlain = true;
        int at = nextSpecial(from);
        while (chars[at] != '"') {
            if (chars[at] == REPLACEMENT) {
                isPlain &= text.charAt(at) < Character.MIN_SURROGATE;
            } else {
                isPlain = false;
                at = chars[at] == '\\' ? endOfEscape(at + 1) : NO_MATCH;
                if (at == NO_MATCH) {
                    return NO_MATCH;
                }
            }
            at = nextSpecial(at + 1);
        }
        starts[index] = from;
        ends[index] = at;
        forms[index] = isPlain ? PLAIN_STRING : STRING;
        // A string that holds an object has members of its own.
        boolean needsALook = chars[from] == '{' || chars[from] == '[' || chars[from] == '\\';
        return needsALook && Message.mayHoldObject(cell(index)) ? NO_MATCH : at + 1;
    }

    /** The index of the next quote, backslash, replacement or control character. */
    private int nextSpecial(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = word(at);
            // Each subtraction sets the high bit of a byte that it looks for. It may also borrow from a later byte.
            long found = (((word ^ (ONES * '"')) - ONES)
                            | ((word ^ (ONES * '\\')) - ONES)
                            | ((word ^ (ONES * REPLACEMENT)) - ONES)
                            | (word - (ONES * ' ')))
                    & ~word
                    & (ONES << 7);
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
    }

    /** The index of an escape's last character. */
    private int endOfEscape(int letter) {
        if (chars[letter] != 'u') {
            return escapeIndex(chars[letter]) >= 0 ? letter : NO_MATCH;
        }
        for (int at = letter + 1; at <= letter + 4; at++) {
            if (!HexFormat.isHexDigit(chars[at])) {
                return NO_MATCH;
            }
        }
        return letter + 4;
    }

    private int afterNumber(int from) {
        int at = chars[from] == '-' ? from + 1 : from;
        at = chars[at] == '0' ? at + 1 : afterDigits(at);
        if (at != NO_MATCH && chars[at] == '.') {
            at = afterDigits(at + 1);
        }
        if (at != NO_MATCH && (chars[at] == 'e' || chars[at] == 'E')) {
            at = afterDigits(chars[at + 1] == '+' || chars[at + 1] == '-' ? at + 2 : at + 1);
        }
        return at - from > LONGEST_NUMBER ? NO_MATCH : at;
    }

    private int afterDigits(int from) {
        int at = from;
        while (chars[at] >= '0' && chars[at] <= '9') {
            at++;
        }
        return at == from ? NO_MATCH : at;
    }
}
