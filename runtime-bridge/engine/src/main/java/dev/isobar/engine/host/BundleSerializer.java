package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.isobar.api.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kryo serializer for a {@link Bundle} that is sent between workers. Each id is written as it differs from the one before. */
public final class BundleSerializer extends Serializer<Bundle> {
    private static final RecordId START = RecordId.unidentified(new Origin("", 0));

    // How an id is written.
    private static final byte WHOLE = 0;
    private static final byte NEAR = 1;
    private static final byte NEAR_WITH_RESULT = 2;

    // How a value is written. Kryo looks up the class and the serializer of each, which the commonest kinds can do
    // without.
    private static final byte OTHER = 0;
    private static final byte STRING = 1;
    private static final byte LONG = 2;
    private static final byte INSTANT = 3;

    private final RecordIdSerializer ids = new RecordIdSerializer();

    @Override
    public void write(Kryo kryo, Output out, Bundle bundle) {
        out.writeVarInt(bundle.size(), true);
        for (int i = 0; i < bundle.size(); i++) {
            List<?> values = bundle.values(i);
            out.writeVarInt(values.size(), true);
            for (int at = 0; at < values.size(); at++) {
                writeValue(kryo, out, values.get(at));
            }
            writeId(kryo, out, bundle.id(i), i == 0 ? START : bundle.id(i - 1));
        }
    }

    @Override
    public Bundle read(Kryo kryo, Input in, Class<? extends Bundle> type) {
        int size = in.readVarInt(true);
        Bundle bundle = new Bundle(size);
        for (int i = 0; i < size; i++) {
            int width = in.readVarInt(true);
            List<@Nullable Object> values = new ArrayList<>(width);
            for (int at = 0; at < width; at++) {
                values.add(readValue(kryo, in));
            }
            bundle.add(values, readId(kryo, in, i == 0 ? START : bundle.id(i - 1)));
        }
        return bundle;
    }

    private static void writeValue(Kryo kryo, Output out, @Nullable Object value) {
        if (value instanceof String text) {
            out.writeByte(STRING);
            out.writeString(text);
        } else if (value instanceof Long number) {
            out.writeByte(LONG);
            out.writeVarLong(number, false);
        } else if (value instanceof Instant time) {
            out.writeByte(INSTANT);
            out.writeVarLong(time.getEpochSecond(), false);
            out.writeVarInt(time.getNano(), true);
        } else {
            out.writeByte(OTHER);
            kryo.writeClassAndObject(out, value);
        }
    }

    private static @Nullable Object readValue(Kryo kryo, Input in) {
        return switch (in.readByte()) {
            case STRING -> in.readString();
            case LONG -> in.readVarLong(false);
            case INSTANT -> Instant.ofEpochSecond(in.readVarLong(false), in.readVarInt(true));
            default -> kryo.readClassAndObject(in);
        };
    }

    private void writeId(Kryo kryo, Output out, RecordId id, RecordId before) {
        RecordId.Result result = id.result();
        RecordId.Result earlier = before.result();
        boolean isNear = id.split() == before.split()
                && id.trace() == 0
                && id.redrive() == null
                && id.origin().source().equals(before.origin().source())
                && (result == null || (earlier != null && result.sequence() == earlier.sequence()));
        out.writeByte(!isNear ? WHOLE : result == null ? NEAR : NEAR_WITH_RESULT);
        if (!isNear) {
            ids.write(kryo, out, id);
            return;
        }
        out.writeVarLong(id.origin().line() - before.origin().line(), false);
        out.writeVarLong(id.position() - before.position(), false);
        out.writeVarLong(id.branch(), true);
        if (result != null) {
            out.writeShort(result.keyGroup());
            out.writeLong(result.fingerprint());
            out.writeVarLong(result.order() - requireNonNull(earlier).order(), false);
        }
    }

    private RecordId readId(Kryo kryo, Input in, RecordId before) {
        byte form = in.readByte();
        if (form == WHOLE) {
            return ids.read(kryo, in, RecordId.class);
        }
        return new RecordId(
                new Origin(before.origin().source(), before.origin().line() + in.readVarLong(false)),
                before.split(),
                before.position() + in.readVarLong(false),
                in.readVarLong(true),
                form == NEAR
                        ? null
                        : new RecordId.Result(
                                in.readShort(),
                                in.readLong(),
                                before.sequence(),
                                before.order() + in.readVarLong(false)));
    }
}
