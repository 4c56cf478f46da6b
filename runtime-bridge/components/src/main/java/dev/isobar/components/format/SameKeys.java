package dev.isobar.components.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Cell.Kind;
import java.util.HexFormat;
import java.util.List;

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

    /** Each key with its quotes. */
    private final char[][] keys;

    private final int[] starts;
    private final int[] ends;
    private final byte[] forms;

    /** The text, followed by a 0, at which every scan stops. */
    private char[] chars = new char[256];

    /** Takes the keys of a valid object. */
    SameKeys(List<String> keys) {
        this.keys = keys.stream()
                .map(key -> ('"' + new String(JsonStringEncoder.getInstance().quoteAsString(key)) + '"').toCharArray())
                .toArray(char[][]::new);
        this.starts = new int[keys.size()];
        this.ends = new int[keys.size()];
        this.forms = new byte[keys.size()];
    }

    /** False if the text has any other shape. {@link Message} then parses it, or reports the error. */
    boolean matches(String json) {
        int length = json.length();
        if (length > LONGEST_TEXT || keys.length == 0) {
            return false;
        }
        if (chars.length <= length) {
            chars = new char[2 * length];
        }
        json.getChars(0, length, chars, 0);
        chars[length] = 0;
        int at = 0;
        for (int i = 0; i < keys.length; i++) {
            at = after(i == 0 ? '{' : ',', at);
            at = at == NO_MATCH ? at : afterKey(keys[i], skipSpace(at), length);
            at = at == NO_MATCH ? at : after(':', at);
            at = at == NO_MATCH ? at : afterValue(i, skipSpace(at));
            if (at == NO_MATCH) {
                return false;
            }
        }
        at = after('}', at);
        return at != NO_MATCH && skipSpace(at) == length;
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
                forms[index] == STRING
                        ? unescaped(index)
                        : new String(chars, starts[index], ends[index] - starts[index]),
                forms[index] == NUMBER ? Kind.NUMBER : forms[index] == BOOLEAN ? Kind.UNTYPED : Kind.STRING);
    }

    private String unescaped(int index) {
        StringBuilder value = new StringBuilder(ends[index] - starts[index]);
        for (int at = starts[index]; at < ends[index]; at++) {
            if (chars[at] != '\\') {
                value.append(chars[at]);
            } else if (chars[++at] == 'u') {
                value.append((char) HexFormat.fromHexDigits(new String(chars, at + 1, 4)));
                at += 4;
            } else {
                value.append("\"\\/\b\f\n\r\t".charAt(escapeIndex(chars[at])));
            }
        }
        return value.toString();
    }

    private static int escapeIndex(char letter) {
        return "\"\\/bfnrt".indexOf(letter);
    }

    private int skipSpace(int from) {
        int at = from;
        for (char next; (next = chars[at]) <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t'); ) {
            at++;
        }
        return at;
    }

    private int after(char mark, int from) {
        int at = chars[from] == mark ? from : skipSpace(from);
        return chars[at] == mark ? at + 1 : NO_MATCH;
    }

    private int afterKey(char[] key, int at, int length) {
        if (at + key.length > length) {
            return NO_MATCH;
        }
        char[] all = chars;
        int differing = 0;
        for (int i = 0; i < key.length; i++) {
            differing |= all[at + i] ^ key[i];
        }
        return differing == 0 ? at + key.length : NO_MATCH;
    }

    private int afterValue(int index, int at) {
        if (chars[at] == '"') {
            return afterString(index, at + 1);
        }
        char first = chars[at];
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
        char[] all = chars;
        boolean isPlain = true;
        int at = from;
        for (char next; (next = all[at]) != '"'; at++) {
            if (next < ' ') {
                return NO_MATCH;
            }
            if (next == '\\' || next >= Character.MIN_SURROGATE) {
                isPlain = false;
                at = next == '\\' ? endOfEscape(at + 1) : at;
                if (at == NO_MATCH) {
                    return NO_MATCH;
                }
            }
        }
        starts[index] = from;
        ends[index] = at;
        forms[index] = isPlain ? PLAIN_STRING : STRING;
        // A string that holds an object has members of its own.
        boolean needsALook = all[from] == '{' || all[from] == '[' || all[from] == '\\';
        return needsALook && Message.mayHoldObject(cell(index)) ? NO_MATCH : at + 1;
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
