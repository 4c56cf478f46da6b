package dev.isobar.components.file;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * A file's content as it was when the run began. A first scan takes a checksum of each block. Later reads are checked
 * against these before parsing, so that no value is truncated or mixed from two versions of the file.
 */
final class FileSnapshot implements Closeable {
    static final int BLOCK_BYTES = 1 << 16;

    private static final int BLOCKS_PER_STEP = 64;

    private final InputFile file;
    private final Optional<Fingerprint> expected;
    private final String version;
    private final InputStream scanned;
    private final CRC32C whole = new CRC32C();
    private final List<Integer> checksums = new ArrayList<>();
    private long length;
    private boolean endsLine = true;
    private boolean complete;
    private boolean grown;
    private long startOfBlock;

    /** If a fingerprint is given, the snapshot covers only that fingerprint's length. */
    FileSnapshot(InputFile file, Optional<Fingerprint> expected) throws IOException {
        this.file = file;
        this.expected = expected;
        this.version = file.version();
        this.scanned = file.open();
    }

    /** Scans a few more blocks, and returns whether the scan is complete. Throws if the file does not match the fingerprint. */
    boolean scan() throws IOException {
        if (complete) {
            return true;
        }
        long limit = expected.map(Fingerprint::length).orElse(Long.MAX_VALUE);
        byte[] block = new byte[BLOCK_BYTES];
        for (int i = 0; i < BLOCKS_PER_STEP; i++) {
            int size = scanned.readNBytes(block, 0, (int) Math.min(BLOCK_BYTES, limit - length));
            if (size > 0) {
                add(block, size);
            }
            if (size < BLOCK_BYTES) {
                if (expected.isPresent() && !expected.get().equals(fingerprint())) {
                    throw Fingerprint.changed(file);
                }
                grown = hasMore(scanned);
                scanned.close();
                complete = true;
                break;
            }
        }
        return complete;
    }

    private void add(byte[] block, int size) {
        checksums.add(checksum(block, size));
        whole.update(block, 0, size);
        length += size;
        // In UTF-16 a line break may end with a zero.
        endsLine = isLineBreak(block[size > 1 && block[size - 1] == 0 ? size - 2 : size - 1]);
    }

    /** Whether bytes follow the snapshot's last. If they continue its last line, that line was cut off. */
    private boolean hasMore(InputStream atEnd) throws IOException {
        int next = atEnd.read();
        if (next >= 0 && !endsLine && !isLineBreak(next)) {
            throw Fingerprint.changed(file);
        }
        return next >= 0;
    }

    private static boolean isLineBreak(int character) {
        return character == '\n' || character == '\r';
    }

    private static int checksum(byte[] block, int size) {
        CRC32C checksum = new CRC32C();
        checksum.update(block, 0, size);
        return (int) checksum.getValue();
    }

    boolean isScanned() {
        return complete;
    }

    Fingerprint fingerprint() {
        return new Fingerprint(length, whole.getValue());
    }

    /** Where the block begins that a reader was given last. */
    long startOfBlock() {
        return startOfBlock;
    }

    /** Whether the scan found more bytes than the fingerprint covers. */
    boolean hasGrown() {
        return grown;
    }

    /** Whether the file may have been written since the scan began. False for a file that was only moved away. */
    boolean mayBeStale() {
        String now = file.version();
        return !now.isEmpty() && !now.equals(version);
    }

    /** Call once the scan is complete. Reading fails at the first block that has changed. */
    InputStream open() throws IOException {
        return new Checked(file.open());
    }

    @Override
    public void close() throws IOException {
        scanned.close();
    }

    private final class Checked extends InputStream {
        private final InputStream in;
        private final byte[] block = new byte[BLOCK_BYTES];
        private ByteArrayInputStream unread = new ByteArrayInputStream(block, 0, 0);
        private int nextBlock;
        private boolean ended;

        Checked(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            return fill() ? unread.read() : -1;
        }

        @Override
        public int read(byte[] into, int offset, int most) throws IOException {
            return fill() ? unread.read(into, offset, most) : -1;
        }

        private boolean fill() throws IOException {
            if (unread.available() > 0) {
                return true;
            }
            if (nextBlock == checksums.size()) {
                if (!ended) {
                    // Throws if the last line was cut off, before that line is parsed.
                    hasMore(in);
                    ended = true;
                }
                return false;
            }
            int wanted = (int) Math.min(BLOCK_BYTES, length - (long) nextBlock * BLOCK_BYTES);
            if (in.readNBytes(block, 0, wanted) < wanted || checksum(block, wanted) != checksums.get(nextBlock)) {
                throw Fingerprint.changed(file);
            }
            startOfBlock = (long) nextBlock * BLOCK_BYTES;
            nextBlock++;
            unread = new ByteArrayInputStream(block, 0, wanted);
            return true;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
