package dev.isobar.engine.checkpoint;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/** Row fingerprints, each with its key group, packed in the checkpoint's format. Duplicates are kept. */
final class Fingerprints {
    static final int BYTES = Long.BYTES + Short.BYTES;

    /** Takes one fingerprint. */
    interface Visitor {
        void visit(long fingerprint, int keyGroup);
    }

    private ByteBuffer packed = ByteBuffer.allocate(0);

    /** Visits the fingerprints in all entries whose ids start with {@code prefix}. */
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

    /** The bytes of at most {@code most} fingerprints, starting at index {@code from}. */
    byte[] bytes(int from, int most) {
        return Arrays.copyOfRange(packed.array(), from * BYTES, Math.min(size(), from + most) * BYTES);
    }
}
