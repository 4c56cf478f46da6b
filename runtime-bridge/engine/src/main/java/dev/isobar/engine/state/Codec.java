package dev.isobar.engine.state;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns field values, and lists of them, into bytes and back. Equal values give equal bytes. A decimal keeps its scale. */
public final class Codec {
    private static final byte NULL = 0;
    private static final byte STRING = 1;
    private static final byte LONG = 2;
    private static final byte DOUBLE = 3;
    private static final byte BOOLEAN = 4;
    private static final byte INSTANT = 5;
    private static final byte LIST = 6;

    private static final byte INTEGER = 7;
    private static final byte MAP = 8;
    private static final byte DECIMAL = 9;
    private static final byte DATE = 10;
    private static final byte BYTES = 11;
    private static final byte RECORD = 12;
    private static final int MAX_DEPTH = 20;

    private Codec() {}

    /** A deep copy of a value, in classes that Storm can serialize. Throws for a value that a checkpoint cannot hold. */
    public static @Nullable Object copy(String name, @Nullable Object value) throws BadValueException {
        return copy(name, value, 0);
    }

    private static @Nullable Object copy(String name, @Nullable Object value, int depth) throws BadValueException {
        if (value == null || Row.isScalar(value)) {
            return value;
        }
        if (depth == MAX_DEPTH) {
            throw new BadValueException(name + ": lists, records and maps are nested more than " + MAX_DEPTH + " deep");
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            for (Object item : list) {
                copy.add(copy(name, item, depth + 1));
            }
            return copy;
        }
        if (value instanceof Row record) {
            return new Row(List.copyOf(record.fields()), (List<?>) requireNonNull(copy(name, record.values(), depth)));
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new HashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                copy.put(copy(name, entry.getKey(), depth + 1), copy(name, entry.getValue(), depth + 1));
            }
            return copy;
        }
        throw new BadValueException(name + ": a " + value.getClass().getName() + " cannot be checkpointed");
    }

    public static byte[] encode(byte[] before, List<?> values) {
        ByteBuffer bytes = ByteBuffer.allocate(before.length + size(values)).put(before);
        write(bytes, values);
        return bytes.array();
    }

    public static List<?> decode(ByteBuffer bytes) {
        return (List<?>) requireNonNull(read(bytes));
    }

    static int size(@Nullable Object value) {
        if (value instanceof Long || value instanceof Double) {
            return 1 + Long.BYTES;
        }
        if (value instanceof String text) {
            return 1 + Integer.BYTES + text.length() * Character.BYTES;
        }
        if (value instanceof Boolean) {
            return 2;
        }
        if (value instanceof Integer) {
            return 1 + Integer.BYTES;
        }
        if (value instanceof Instant) {
            return 1 + Long.BYTES + Integer.BYTES;
        }
        if (value == null) {
            return 1;
        }
        if (value instanceof BigDecimal decimal) {
            return 1 + 2 * Integer.BYTES + decimal.unscaledValue().bitLength() / Byte.SIZE + 1;
        }
        if (value instanceof LocalDate) {
            return 1 + Long.BYTES;
        }
        if (value instanceof Bytes bytes) {
            return 1 + Integer.BYTES + bytes.length();
        }
        if (value instanceof Row record) {
            return 1 + size(record.fields()) + size(record.values());
        }
        return size(value instanceof List<?> list ? list : pairs((Map<?, ?>) value));
    }

    static int size(List<?> list) {
        int size = 1 + Integer.BYTES;
        for (int i = 0; i < list.size(); i++) {
            size += size(list.get(i));
        }
        return size;
    }

    private static List<?> pairs(Map<?, ?> map) {
        List<@Nullable Object> pairs = new ArrayList<>();
        map.forEach((key, value) -> Collections.addAll(pairs, key, value));
        return pairs;
    }

    private static void write(ByteBuffer out, @Nullable Object value) {
        if (value == null) {
            out.put(NULL);
        } else if (value instanceof String text) {
            // As UTF-16 units, since UTF-8 would turn every lone surrogate into the same character.
            out.put(STRING).putInt(text.length());
            for (int i = 0; i < text.length(); i++) {
                out.putChar(text.charAt(i));
            }
        } else if (value instanceof Long number) {
            out.put(LONG).putLong(number);
        } else if (value instanceof Integer number) {
            out.put(INTEGER).putInt(number);
        } else if (value instanceof Double number) {
            out.put(DOUBLE).putLong(Double.doubleToLongBits(number));
        } else if (value instanceof Boolean flag) {
            out.put(BOOLEAN).put((byte) (flag ? 1 : 0));
        } else if (value instanceof Instant time) {
            out.put(INSTANT).putLong(time.getEpochSecond()).putInt(time.getNano());
        } else if (value instanceof BigDecimal decimal) {
            writeArray(out.put(DECIMAL), decimal.unscaledValue().toByteArray());
            out.putInt(decimal.scale());
        } else if (value instanceof LocalDate date) {
            out.put(DATE).putLong(date.toEpochDay());
        } else if (value instanceof Bytes bytes) {
            writeArray(out.put(BYTES), bytes.toArray());
        } else if (value instanceof Row record) {
            write(out.put(RECORD), record.fields());
            write(out, record.values());
        } else {
            List<?> list = value instanceof Map<?, ?> map ? pairs(map) : (List<?>) value;
            out.put(value instanceof Map<?, ?> ? MAP : LIST).putInt(list.size());
            for (int i = 0; i < list.size(); i++) {
                write(out, list.get(i));
            }
        }
    }

    private static void writeArray(ByteBuffer out, byte[] content) {
        out.putInt(content.length).put(content);
    }

    private static byte[] readArray(ByteBuffer in) {
        byte[] content = new byte[in.getInt()];
        in.get(content);
        return content;
    }

    private static @Nullable Object read(ByteBuffer in) {
        byte tag = in.get();
        return switch (tag) {
            case NULL -> null;
            case STRING -> {
                char[] chars = new char[in.getInt()];
                in.asCharBuffer().get(chars);
                in.position(in.position() + chars.length * Character.BYTES);
                yield new String(chars);
            }
            case LONG -> in.getLong();
            case INTEGER -> in.getInt();
            case DOUBLE -> in.getDouble();
            case BOOLEAN -> in.get() != 0;
            case INSTANT -> Instant.ofEpochSecond(in.getLong(), in.getInt());
            case DECIMAL -> new BigDecimal(new BigInteger(readArray(in)), in.getInt());
            case DATE -> LocalDate.ofEpochDay(in.getLong());
            case BYTES -> Bytes.of(readArray(in));
            case RECORD -> new Row(decode(in).stream().map(String.class::cast).toList(), decode(in));
            case LIST -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) {
                    list.add(read(in));
                }
                yield list;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
                for (int left = in.getInt(); left > 0; left -= 2) {
                    map.put(read(in), read(in));
                }
                yield map;
            }
            default -> throw new IllegalArgumentException("The checkpoint has a value of the unknown kind " + tag);
        };
    }
}
