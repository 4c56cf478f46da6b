package dev.isobar.components.tail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.components.service.MessageDecoder;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The lines of one file of a log, which stays open under whatever name it is given later. */
final class OpenLog implements Closeable {
    private static final int CHUNK_BYTES = 1 << 16;

    /** A line without its line break. An oversized line is truncated to just over the limit. */
    @SuppressWarnings("ArrayRecordComponent") // It is neither compared nor changed.
    record Line(LogCursor start, byte[] bytes) {}

    private final LogBytes content;
    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private LogCursor next;
    private long readUpTo;
    private boolean atEnd;

    OpenLog(RotatedFile file, LogCursor from) throws IOException {
        content = LogBytes.of(file);
        try {
            FileIdentity identity = from.identity().seenAs(file);
            next = from.with(identity.isKnown() ? identity : identity.withHead(content.head()));
        } catch (IOException e) {
            content.close();
            throw e;
        }
        readUpTo = from.offset();
    }

    LogCursor next() {
        return next;
    }

    /** Whether the last read found nothing more. */
    boolean isAtEnd() {
        return atEnd;
    }

    /** Whether {@code file} is this open file. If so, records its modification time. */
    boolean isNow(RotatedFile file) throws IOException {
        boolean same = file.key() == next.identity().key() && file.beginsLike(next.identity());
        if (same) {
            next = next.with(next.identity().seenAs(file));
        }
        return same;
    }

    /** The lines that end in the next chunk. Empty if the file has been truncated or rewritten. */
    Optional<List<Line>> read() throws IOException {
        byte[] head = content.head();
        FileIdentity known = next.identity().withHead(head);
        int size = content.read(chunk, readUpTo);
        if (content.wasCut() || !next.identity().begins(head) || !known.begins(content.head())) {
            return Optional.empty();
        }
        next = next.with(known);
        atEnd = size == 0;
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            readUpTo++;
            if (chunk[i] == '\n') {
                lines.add(unfinishedLine());
                unfinished.reset();
                next = next.nextLineAt(readUpTo);
            } else if (unfinished.size() <= MessageDecoder.MAX_BYTES + 1) {
                unfinished.write(chunk[i]);
            }
        }
        return Optional.of(lines);
    }

    /** Fixes the unfinished line's record as the bytes that it has now, whatever is added later. */
    void cutLine() {
        next = next.cutAt(unfinishedLine().bytes().length);
    }

    /** How many bytes of the file have been read. */
    long readUpTo() {
        return readUpTo;
    }

    /** What has been read since the last line break. */
    Line unfinishedLine() {
        byte[] bytes = unfinished.toByteArray();
        boolean hasMark = next.offset() == 0 && new String(bytes, UTF_8).startsWith("\uFEFF");
        int end = bytes.length > 0 && bytes[bytes.length - 1] == '\r' ? bytes.length - 1 : bytes.length;
        return new Line(next, Arrays.copyOfRange(bytes, hasMark ? 3 : 0, end));
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
