package dev.isobar.components.file;

import dev.isobar.api.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One task's share of a file: it reads all records and keeps every nth. During long work it returns Idle, so as not to
 * block the spout.
 */
final class FileShare implements Source.Records {
    private static final int SKIPPED_PER_STEP = 4_096;
    private static final int MOST_BLOCKS_NOTED = 4_096;
    private static final Optional<Source.Item> IDLE = Optional.of(new Source.Idle());

    private enum Phase {
        SCANNING,
        READING,
        ENDED
    }

    /** The records whose number leaves {@code index} when divided by {@code count}, in one pass or in endless passes. */
    record Part(int index, int count, boolean looping) {
        static final Part WHOLE = new Part(0, 1, false);
    }

    private final String name;
    private final InputFile file;
    private final LongFunction<FileFormat> formats;
    private final Part part;
    private final long first;
    /**
     * By position, the bytes that are left once the records before it are acked. Parsers read ahead, so this is known only to
     * the block.
     */
    private final NavigableMap<Long, Long> bytesLeft = new ConcurrentSkipListMap<>();

    private long notedBlock = -1;
    private long afterLastOwn;
    private Phase phase = Phase.SCANNING;
    private FileSnapshot snapshot;
    private @Nullable FileFormat format;
    private @Nullable FileRecords pass;

    /** Whether the current record is this task's, and has not been returned yet. */
    private boolean waiting;

    private long position;
    private long startOfPass;
    private boolean growthReported;

    /** {@code formats} takes the length that the file had when the run began. */
    FileShare(String name, InputFile file, LongFunction<FileFormat> formats, Part part, Source.Offset from)
            throws IOException {
        this.name = name;
        this.file = file;
        this.formats = formats;
        this.part = part;
        this.first = from.position();
        this.afterLastOwn = first;
        this.snapshot = new FileSnapshot(file, Fingerprint.in(from.cursor(), file));
    }

    @Override
    public Optional<Source.Item> next() throws IOException {
        if (!snapshot.scan()) {
            return IDLE;
        }
        if (phase == Phase.SCANNING) {
            phase = Phase.READING;
            Source.Offset offset =
                    new Source.Offset(first, snapshot.fingerprint().cursor());
            return Optional.of(new Source.Splits(List.of(new Source.Split(Source.ONLY_SPLIT, offset, false))));
        }
        if (snapshot.hasGrown() && !growthReported && part.index() == 0) {
            growthReported = true;
            return Optional.of(new Source.Loss(name
                    + " has grown since this run began, and what was added is not read."
                    + " Start fresh to read all of it, or follow it with a log file tail"));
        }
        return phase == Phase.READING ? read() : Optional.empty();
    }

    private Optional<Source.Item> read() throws IOException {
        for (int i = 0; i < SKIPPED_PER_STEP; i++) {
            if (pass == null) {
                format = format == null ? formats.apply(snapshot.fingerprint().length()) : format;
                pass = format.open(name, FileContent.unpacked(name, snapshot.open()));
            }
            if (waiting || pass.advance()) {
                if (position >= first && position % part.count() == part.index()) {
                    noteBlock();
                    Source.Item item = pass.item(position);
                    waiting = item instanceof Source.Idle;
                    position += waiting ? 0 : 1;
                    afterLastOwn = position;
                    return Optional.of(item);
                }
                position++;
                continue;
            }
            pass.close();
            pass = null;
            endPass();
            if (phase == Phase.ENDED || !snapshot.isScanned()) {
                return next();
            }
        }
        return IDLE;
    }

    private void noteBlock() {
        if (snapshot.startOfBlock() != notedBlock && !part.looping()) {
            notedBlock = snapshot.startOfBlock();
            bytesLeft.put(afterLastOwn, snapshot.fingerprint().length() - notedBlock);
            if (bytesLeft.size() > MOST_BLOCKS_NOTED) {
                bytesLeft.pollFirstEntry();
            }
        }
    }

    /** Nothing before the first record, and for a file that is looped, which has no end. */
    @Override
    public List<Source.Lag> lag(Map<String, Long> acked) {
        return Optional.ofNullable(bytesLeft.floorEntry(acked.getOrDefault(Source.ONLY_SPLIT, 0L)))
                .or(() -> Optional.ofNullable(bytesLeft.firstEntry()))
                .map(left -> List.of(new Source.Lag(Source.ONLY_SPLIT, name, left.getValue(), Source.Lag.Unit.BYTES)))
                .orElse(List.of());
    }

    private void endPass() throws IOException {
        long records = position - startOfPass;
        if (part.looping() && records > 0) {
            position += Math.max(0, first - position) / records * records;
            startOfPass = position;
        } else {
            phase = Phase.ENDED;
            bytesLeft.put(afterLastOwn, 0L);
        }
        // The last block may have been buffered long ago, so scan again if the file may have changed.
        if (snapshot.mayBeStale()) {
            snapshot = new FileSnapshot(file, Optional.of(snapshot.fingerprint()));
        }
    }

    @Override
    public void close() throws IOException {
        snapshot.close();
        if (pass != null) {
            pass.close();
        }
    }
}
