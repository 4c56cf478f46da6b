package dev.isobar.engine.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The header of a {@link ChangeLog}, which says how much is committed. It has two slots, and a first byte that selects one.
 * A commit fills the other slot and then flips that byte, so a crash cannot leave half a header.
 *
 * @param length where the committed changes end
 * @param compactAt the length at which the file is compacted
 */
record ChangeLogHeader(int slot, long length, long compactAt, String version) {
    private static final int VERSION_BYTES = 64;
    private static final int CHECKED_BYTES = 2 * Long.BYTES + 1 + VERSION_BYTES;
    private static final int SLOT_BYTES = CHECKED_BYTES + Integer.BYTES;
    static final int BYTES = 1 + 2 * SLOT_BYTES;

    /** Empty if it is damaged. */
    static Optional<ChangeLogHeader> read(FileChannel file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, bytes.position()) < 0) {
                return Optional.empty();
            }
        }
        int slot = bytes.get(0);
        if (slot != 0 && slot != 1) {
            return Optional.empty();
        }
        int start = start(slot);
        if (bytes.getInt(start + CHECKED_BYTES) != checksum(bytes, start)) {
            return Optional.empty();
        }
        long length = bytes.position(start).getLong();
        long compactAt = bytes.getLong();
        byte[] version = new byte[bytes.get()];
        bytes.get(version);
        return Optional.of(new ChangeLogHeader(slot, length, compactAt, new String(version, US_ASCII)));
    }

    /** {@code sooner} brings the compaction nearer by that many bytes. */
    ChangeLogHeader followedBy(long newLength, long sooner, String newVersion) {
        return new ChangeLogHeader(1 - slot, newLength, compactAt - sooner, newVersion);
    }

    void commit(FileChannel file, boolean synced) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(SLOT_BYTES).putLong(length).putLong(compactAt);
        bytes.limit(CHECKED_BYTES).put((byte) version.length()).put(version.getBytes(US_ASCII));
        write(file, bytes.clear().putInt(CHECKED_BYTES, checksum(bytes, 0)), start(slot));
        if (synced) {
            file.force(false);
        }
        write(file, ByteBuffer.wrap(new byte[] {(byte) slot}), 0);
        if (synced) {
            file.force(false);
        }
    }

    private static void write(FileChannel file, ByteBuffer bytes, int at) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes, at + (long) bytes.position());
        }
    }

    private static int start(int slot) {
        return 1 + slot * SLOT_BYTES;
    }

    private static int checksum(ByteBuffer bytes, int start) {
        CRC32 crc = new CRC32();
        crc.update(bytes.slice(start, CHECKED_BYTES));
        return (int) crc.getValue();
    }
}
