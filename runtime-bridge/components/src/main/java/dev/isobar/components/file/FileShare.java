package dev.isobar.components.file;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One task's share of a file: it reads all records and keeps every nth. During long work it returns Idle, so as not to
 * block the spout.
 */
final class FileShare implements Source.Records {
    private static final int SKIPPED_PER_STEP = 4_096;
    private static final Optional<Source.Item> IDLE = Optional.of(new Source.Idle());

    private enum Phase {
        SCANNING,
        READING,
        ENDED
    }

    private final FileSource source;
    private final Task task;
    private final long first;
    private Phase phase = Phase.SCANNING;
    private FileSnapshot snapshot;
    private @Nullable TypedRecords pass;
    private long position;
    private long startOfPass;
    private boolean growthReported;

    FileShare(FileSource source, Task task, Source.Offset from) throws IOException {
        this.source = source;
        this.task = task;
        this.first = from.position();
        this.snapshot = new FileSnapshot(source.file(), Fingerprint.in(from.cursor(), source.file()));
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
        if (snapshot.hasGrown() && !growthReported && task.index() == 0) {
            growthReported = true;
            return Optional.of(new Source.Loss(source.file().name()
                    + " has grown since this run began, and what was added is not read."
                    + " Start fresh to read all of it, or follow it with a log file tail"));
        }
        return phase == Phase.READING ? read() : Optional.empty();
    }

    private Optional<Source.Item> read() throws IOException {
        for (int i = 0; i < SKIPPED_PER_STEP; i++) {
            if (pass == null) {
                pass = source.typed(snapshot.open());
            }
            if (pass.advance()) {
                long at = position++;
                if (at >= first && at % task.count() == task.index()) {
                    return Optional.of(pass.item(at));
                }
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

    private void endPass() throws IOException {
        long records = position - startOfPass;
        if (source.isLooping() && records > 0) {
            position += Math.max(0, first - position) / records * records;
            startOfPass = position;
        } else {
            phase = Phase.ENDED;
        }
        // The last block may have been buffered long ago, so scan again if the file may have changed.
        if (snapshot.mayBeStale()) {
            snapshot = new FileSnapshot(source.file(), Optional.of(snapshot.fingerprint()));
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
