package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A read position in one worker's log, which follows the text into the rotated file. */
final class FollowedLog {
    static final int PAGE_BYTES = 1 << 19;

    private static final int FINGERPRINT_BYTES = 256;

    private final Logs logs;
    private final LogSource source;
    private final LogFile current;
    private LogFile file;
    private EntryAssembler assembler;
    private int backlogBytes;
    private long offset;
    private boolean behind;

    /** The bytes before the offset. A size would not show a rotation: the new file may have grown past the offset. */
    private byte[] fingerprint = new byte[0];

    /** Starts {@code backlogBytes} before the end, or at the start for 0. */
    FollowedLog(Logs logs, LogSource source, LogFile current, int backlogBytes) {
        this.logs = logs;
        this.source = source;
        this.current = current;
        this.file = current;
        this.assembler = new EntryAssembler(current);
        this.backlogBytes = backlogBytes;
    }

    boolean isBehind() {
        return behind;
    }

    /** Hands over the entries of at most one more page. A failure leaves the position unchanged. */
    void readMore(Consumer<LogEntry> entries) throws ClusterException {
        behind = false;
        LogPage page = backlogBytes > 0 ? logs.tail(file, backlogBytes) : logs.read(file, offset, PAGE_BYTES);
        byte[] nextFingerprint = page.end() == offset ? fingerprint : bytesBefore(file, page.end());
        // Checked last, so that it also shows a rotation during the reads above.
        if (page.size() < offset || !Arrays.equals(bytesBefore(file, offset), fingerprint)) {
            moveTo(rotatedPart().orElse(current), entries);
            return;
        }
        backlogBytes = 0;
        offset = page.end();
        fingerprint = nextFingerprint;
        page.lines().forEach(line -> assembler.add(line).ifPresent(entries));
        behind = !page.lines().isEmpty() && page.start() + PAGE_BYTES < page.size();
        if (!behind) {
            // Log4j writes an entry at once, so the last one is whole.
            assembler.finish().ifPresent(entries);
            if (!file.equals(current)) {
                moveTo(current, entries);
            }
        }
    }

    private void moveTo(LogFile next, Consumer<LogEntry> entries) {
        assembler.finish().ifPresent(entries);
        assembler = new EntryAssembler(next);
        file = next;
        behind = true;
        if (next.equals(current)) {
            offset = 0;
            fingerprint = new byte[0];
        }
    }

    private Optional<LogFile> rotatedPart() throws ClusterException {
        List<LogFile> parts = logs.list(current.topologyId()).stream()
                .filter(part -> part.isWorkerLog() && part.worker().equals(current.worker()) && !part.equals(current))
                .sorted(Comparator.comparing(LogFile::name).reversed())
                .toList();
        for (LogFile part : parts) {
            if (source.size(part) >= offset && Arrays.equals(bytesBefore(part, offset), fingerprint)) {
                return Optional.of(part);
            }
        }
        return Optional.empty();
    }

    private byte[] bytesBefore(LogFile in, long end) throws ClusterException {
        int length = (int) Math.min(end, FINGERPRINT_BYTES);
        return length == 0 ? new byte[0] : source.bytes(in, end - length, length);
    }
}
