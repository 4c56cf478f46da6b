package dev.isobar.engine.host;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.isobar.api.Origin;

/** Kryo serializer for a {@link RecordId} that is sent between workers. */
public final class RecordIdSerializer extends Serializer<RecordId> {
    @Override
    public void write(Kryo kryo, Output out, RecordId id) {
        out.writeString(id.origin().source());
        out.writeVarLong(id.origin().line(), true);
        out.writeLong(id.split());
        out.writeVarLong(id.position(), true);
        out.writeVarLong(id.branch(), true);
        RecordId.Result result = id.result();
        out.writeBoolean(result != null);
        if (result != null) {
            out.writeShort(result.keyGroup());
            out.writeLong(result.fingerprint());
            out.writeLong(result.sequence());
            out.writeLong(result.order());
        }
        out.writeVarLong(id.trace(), true);
        RecordId.Redrive redrive = id.redrive();
        out.writeBoolean(redrive != null);
        if (redrive != null) {
            out.writeLong(redrive.firstPlace());
            out.writeBoolean(redrive.overwrites());
        }
    }

    @Override
    public RecordId read(Kryo kryo, Input in, Class<? extends RecordId> type) {
        return new RecordId(
                new Origin(in.readString(), in.readVarLong(true)),
                in.readLong(),
                in.readVarLong(true),
                in.readVarLong(true),
                in.readBoolean()
                        ? new RecordId.Result(in.readShort(), in.readLong(), in.readLong(), in.readLong())
                        : null,
                in.readVarLong(true),
                in.readBoolean() ? new RecordId.Redrive(in.readLong(), in.readBoolean()) : null);
    }
}
