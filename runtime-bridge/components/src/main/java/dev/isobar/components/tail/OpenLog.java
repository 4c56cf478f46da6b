package dev.isobar.components.tail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.components.service.Decoder;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file of a log, which stays open under whatever name it is given later. */
final class OpenLog implements Closeable {
    private static final int CHUNK_BYTES = 1 << 16;

    /** A line without its line break. Of one that is too long, only enough is kept to tell so. */
    @SuppressWarnings("ArrayRecordComponent") // It is neither compared nor changed.
    record Line(Position start, byte[] bytes) {}

    private final FileChannel channel;
    private final @Nullable Object key;
    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
    private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    private Position next;
    private long readUpTo;

    OpenLog(Path file, Position from) throws IOException {
        key = keyOf(file);
        channel = FileChannel.open(file);
        next = from;
        readUpTo = from.offset();
    }

    static boolean holds(Path file, Position position) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return position.isIn(channel);
        } catch (NoSuchFileException movedMeanwhile) {
            return false;
        }
    }

    private static @Nullable Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    Position next() {
        return next;
    }

    /** Windows gives files no key, so there the content alone decides. */
    boolean isNowAt(Path file) throws IOException {
        return holds(file, next) && Objects.equals(key, keyOf(file));
    }

    boolean isAtEnd() throws IOException {
        return readUpTo == channel.size();
    }

    /** The lines that end in the next chunk. Empty where the file has been cut off or written anew. */
    Optional<List<Line>> read() throws IOException {
        Position known = next.knowing(channel);
        channel.read(chunk.clear(), readUpTo);
        if (channel.size() < readUpTo || !next.isIn(channel) || !known.isIn(channel)) {
            return Optional.empty();
        }
        next = known;
        List<Line> lines = new ArrayList<>();
        for (chunk.flip(); chunk.hasRemaining(); ) {
            byte b = chunk.get();
            readUpTo++;
            if (b == '\n') {
                lines.add(finishLine());
            } else if (unfinished.size() <= Decoder.MAX_BYTES + 1) {
                unfinished.write(b);
            }
        }
        return Optional.of(lines);
    }

    /** Takes what has been read since the last line break as a line. */
    Line finishLine() {
        byte[] bytes = unfinished.toByteArray();
        boolean hasMark = next.offset() == 0 && new String(bytes, UTF_8).startsWith("\uFEFF");
        int end = bytes.length > 0 && bytes[bytes.length - 1] == '\r' ? bytes.length - 1 : bytes.length;
        Line line = new Line(next, Arrays.copyOfRange(bytes, hasMark ? 3 : 0, end));
        unfinished.reset();
        next = next.nextLineAt(readUpTo);
        return line;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
