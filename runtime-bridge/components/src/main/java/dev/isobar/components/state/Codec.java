package dev.isobar.components.state;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns field values, and lists of them, into bytes and back. Equal values give equal bytes. */
final class Codec {
    private static final int NULL = 0;
    private static final int STRING = 1;
    private static final int LONG = 2;
    private static final int DOUBLE = 3;
    private static final int BOOLEAN = 4;
    private static final int INSTANT = 5;
    private static final int LIST = 6;

    private static final int INTEGER = 7;

    private Codec() {}

    static boolean knows(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Long
                || value instanceof Integer
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof Instant;
    }

    static byte[] encode(List<?> values) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
        try {
            write(new DataOutputStream(bytes), values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static List<?> decode(byte[] bytes) {
        return (List<?>) requireNonNull(read(ByteBuffer.wrap(bytes)));
    }

    private static void write(DataOutputStream out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.write(NULL);
        } else if (value instanceof String text) {
            // As UTF-16 units, since UTF-8 would turn every lone surrogate into the same character.
            ByteBuffer chars = ByteBuffer.allocate(text.length() * Character.BYTES);
            chars.asCharBuffer().put(text);
            out.write(STRING);
            out.writeInt(text.length());
            out.write(chars.array());
        } else if (value instanceof Long number) {
            out.write(LONG);
            out.writeLong(number);
        } else if (value instanceof Integer number) {
            out.write(INTEGER);
            out.writeInt(number);
        } else if (value instanceof Double number) {
            out.write(DOUBLE);
            out.writeDouble(number);
        } else if (value instanceof Boolean flag) {
            out.write(BOOLEAN);
            out.writeBoolean(flag);
        } else if (value instanceof Instant time) {
            out.write(INSTANT);
            out.writeLong(time.getEpochSecond());
            out.writeInt(time.getNano());
        } else {
            List<?> list = (List<?>) value;
            out.write(LIST);
            out.writeInt(list.size());
            for (Object item : list) {
                write(out, item);
            }
        }
    }

    private static @Nullable Object read(ByteBuffer in) {
        int tag = in.get();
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
            case LIST -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) {
                    list.add(read(in));
                }
                yield list;
            }
            default -> throw new IllegalArgumentException("The checkpoint has a value of the unknown kind " + tag);
        };
    }
}
