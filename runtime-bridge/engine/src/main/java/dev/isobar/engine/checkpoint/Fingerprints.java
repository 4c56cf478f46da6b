package dev.isobar.engine.checkpoint;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/** The fingerprints of some rows, each with its key group, packed as a checkpoint holds them. One may be there twice. */
final class Fingerprints {
    static final int BYTES = Long.BYTES + Short.BYTES;

    /** Takes one fingerprint. */
    interface Visitor {
        void visit(long fingerprint, int keyGroup);
    }

    private ByteBuffer packed = ByteBuffer.allocate(0);

    /** Those of all the entries whose ids start like this. */
    static void visit(Map<String, byte[]> entries, String prefix, Visitor visitor) {
        entries.forEach((id, bytes) -> {
            if (id.startsWith(prefix)) {
                visit(ByteBuffer.wrap(bytes), visitor);
            }
        });
    }

    private static void visit(ByteBuffer bytes, Visitor visitor) {
        while (bytes.hasRemaining()) {
            visitor.visit(bytes.getLong(), bytes.getShort());
        }
    }

    void add(long fingerprint, int keyGroup) {
        if (packed.remaining() < BYTES) {
            packed = ByteBuffer.allocate(2 * packed.capacity() + 16 * BYTES).put(packed.flip());
        }
        packed.putLong(fingerprint).putShort((short) keyGroup);
    }

    int size() {
        return packed.position() / BYTES;
    }

    /** At most so many, from this index on. */
    byte[] bytes(int from, int most) {
        return Arrays.copyOfRange(packed.array(), from * BYTES, Math.min(size(), from + most) * BYTES);
    }
}
