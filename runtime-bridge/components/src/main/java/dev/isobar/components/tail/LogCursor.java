package dev.isobar.components.tail;

import java.util.stream.Stream;

/**
 * The start of a line.
 *
 * @param files how many files were read before this one
 * @param offset in bytes, uncompressed
 * @param line how many lines come before it in its file
 * @param cut how many bytes of the line are its record, if that was emitted before the line had an end; or else 0
 */
record LogCursor(long files, FileIdentity identity, long offset, long line, int cut) {
    /** For files of 4 TB, and 2 million rotations. */
    private static final int OFFSET_BITS = 42;

    /** The inverse of {@link #text()}. */
    static LogCursor parse(String text) {
        long[] numbers = Stream.of(text.split(" ")).mapToLong(Long::parseLong).toArray();
        FileIdentity identity = new FileIdentity((int) numbers[3], numbers[4], numbers[5], (int) numbers[6]);
        return new LogCursor(numbers[0], identity, numbers[1], numbers[2], numbers.length > 7 ? (int) numbers[7] : 0);
    }

    String text() {
        return files + " " + offset + " " + line + " " + identity.headLength() + " " + identity.headChecksum() + " "
                + identity.modified() + " " + identity.key() + (cut == 0 ? "" : " " + cut);
    }

    /** The file number and the offset. A running byte count would shift all later positions if a rotated file got a late line. */
    long position() {
        return files << OFFSET_BITS | offset;
    }

    /** The number of the file that a {@link #position()} lies in. */
    static long fileAt(long position) {
        return position >>> OFFSET_BITS;
    }

    static long offsetAt(long position) {
        return position & ((1L << OFFSET_BITS) - 1);
    }

    LogCursor with(FileIdentity known) {
        return new LogCursor(files, known, offset, line, cut);
    }

    LogCursor cutAt(int length) {
        return new LogCursor(files, identity, offset, line, length);
    }

    LogCursor nextLineAt(long nextOffset) {
        return new LogCursor(files, identity, nextOffset, line + 1, 0);
    }

    LogCursor nextFile() {
        return new LogCursor(files + 1, FileIdentity.firstAfter(identity.modified()), 0, 0, 0);
    }
}
