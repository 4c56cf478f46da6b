package dev.isobar.engine.host;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.storm.serialization.IKryoDecorator;
import org.jspecify.annotations.Nullable;

/** Lets decimals, dates, timestamps, bytes, lists and records pass between workers. */
public final class ValueSerializers implements IKryoDecorator {
    @Override
    public void decorate(Kryo kryo) {
        // In a decorator, Storm gives a class with no serializer of its own Java serialization, and logs a warning.
        kryo.register(BigDecimal.class, new DefaultSerializers.BigDecimalSerializer());
        kryo.register(LocalDate.class, new DateSerializer());
        kryo.register(Instant.class, new InstantSerializer());
        kryo.register(Bytes.class, new BytesSerializer());
        kryo.register(Row.class, new RowSerializer());
        // Storm knows only ArrayList, and a raw bolt is as likely to emit one of these.
        for (List<?> list : List.of(List.of(), List.of(0), Arrays.asList(0, 0))) {
            kryo.register(list.getClass(), new ListSerializer());
        }
    }

    /** The Kryo of Storm 2.4 has no public serializers for java.time. */
    private static final class DateSerializer extends Serializer<LocalDate> {
        @Override
        public void write(Kryo kryo, Output out, LocalDate date) {
            out.writeLong(date.toEpochDay());
        }

        @Override
        public LocalDate read(Kryo kryo, Input in, Class<? extends LocalDate> type) {
            return LocalDate.ofEpochDay(in.readLong());
        }
    }

    private static final class InstantSerializer extends Serializer<Instant> {
        @Override
        public void write(Kryo kryo, Output out, Instant time) {
            out.writeLong(time.getEpochSecond());
            out.writeVarInt(time.getNano(), true);
        }

        @Override
        public Instant read(Kryo kryo, Input in, Class<? extends Instant> type) {
            return Instant.ofEpochSecond(in.readLong(), in.readVarInt(true));
        }
    }

    private static final class BytesSerializer extends Serializer<Bytes> {
        @Override
        public void write(Kryo kryo, Output out, Bytes bytes) {
            out.writeVarInt(bytes.length(), true);
            out.writeBytes(bytes.toArray());
        }

        @Override
        public Bytes read(Kryo kryo, Input in, Class<? extends Bytes> type) {
            return Bytes.of(in.readBytes(in.readVarInt(true)));
        }
    }

    private static final class RowSerializer extends Serializer<Row> {
        @Override
        public void write(Kryo kryo, Output out, Row row) {
            out.writeVarInt(row.fields().size(), true);
            for (int i = 0; i < row.fields().size(); i++) {
                out.writeString(row.fields().get(i));
                kryo.writeClassAndObject(out, row.values().get(i));
            }
        }

        @Override
        public Row read(Kryo kryo, Input in, Class<? extends Row> type) {
            int size = in.readVarInt(true);
            List<String> fields = new ArrayList<>(size);
            List<@Nullable Object> values = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                fields.add(in.readString());
                values.add(kryo.readClassAndObject(in));
            }
            return new Row(fields, values);
        }
    }

    /** Any list arrives as an ArrayList. */
    private static final class ListSerializer extends Serializer<List<?>> {
        @Override
        public void write(Kryo kryo, Output out, List<?> items) {
            kryo.writeObject(out, new ArrayList<>(items));
        }

        @Override
        public List<?> read(Kryo kryo, Input in, Class<? extends List<?>> type) {
            return kryo.readObject(in, ArrayList.class);
        }
    }
}
