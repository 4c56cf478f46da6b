package dev.isobar.components.file;

import dev.isobar.api.Source;
import java.io.Closeable;
import java.io.IOException;

/** One pass through a file. A task skips the records of other tasks, so values are typed only when they are asked for. */
public interface FileRecords extends Closeable {
    /** Moves to the next record, if there is one. Throws a {@link BadFileException} if the rest cannot be read. */
    boolean advance() throws IOException;

    /** The current record as a dead letter would quote it. */
    String text();

    /**
     * The current record, good or bad, at this position of {@link Source#ONLY_SPLIT}. During long work it returns
     * {@link Source.Idle}, and is then asked again.
     */
    Source.Item item(long position) throws IOException;
}
