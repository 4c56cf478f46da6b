package dev.isobar.components.tail;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The start of a line. Its file is known by how it begins, which outlasts a rename, a copy and a restart.
 *
 * @param line how many lines come before it
 */
record Position(int headLength, long headChecksum, long offset, long line) {
    static final Position START = new Position(0, 0, 0, 0);

    private static final int MAX_HEAD = 1_024;

    /** The inverse of {@link #text()}. */
    static Position parse(String text) {
        long[] numbers = Stream.of(text.split(" ")).mapToLong(Long::parseLong).toArray();
        return new Position((int) numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    String text() {
        return headLength + " " + headChecksum + " " + offset + " " + line;
    }

    boolean isIn(FileChannel file) throws IOException {
        return file.size() >= Math.max(offset, headLength) && checksum(file, headLength) == headChecksum;
    }

    /** With as much of the head as the file now has. */
    Position knowing(FileChannel file) throws IOException {
        int length = (int) Math.min(MAX_HEAD, file.size());
        return length <= headLength ? this : new Position(length, checksum(file, length), offset, line);
    }

    Position nextLineAt(long nextOffset) {
        return new Position(headLength, headChecksum, nextOffset, line + 1);
    }

    private static long checksum(FileChannel file, int length) throws IOException {
        ByteBuffer head = ByteBuffer.allocate(length);
        file.read(head, 0);
        CRC32 checksum = new CRC32();
        checksum.update(head.flip());
        return checksum.getValue();
    }
}
