package dev.isobar.components.file;

import dev.isobar.api.Source;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads files once, without snapshots or offsets, so the first record comes at once however large they are. */
final class SinglePass implements Source.Records {
    private final Iterator<FileContent> files;
    private final FileFormat format;
    private @Nullable FileRecords records;
    private long position;
    private boolean waiting;

    SinglePass(List<FileContent> files, FileFormat format) {
        this.files = files.iterator();
        this.format = format;
    }

    /** Never idle: it blocks instead. */
    @Override
    public Optional<Source.Item> next() throws IOException {
        Optional<Source.Item> item;
        do {
            item = step();
        } while (waiting);
        return item;
    }

    /** As {@link #next}, but it returns {@link Source.Idle} during long work. */
    Optional<Source.Item> step() throws IOException {
        while (records == null || !(waiting || records.advance())) {
            close();
            if (!files.hasNext()) {
                return Optional.empty();
            }
            FileContent file = files.next();
            records = format.open(file.name(), file.open());
        }
        Source.Item item = records.item(position);
        waiting = item instanceof Source.Idle;
        position += waiting ? 0 : 1;
        return Optional.of(item);
    }

    @Override
    public void close() throws IOException {
        FileRecords open = records;
        try (open) {
            records = null;
        }
    }
}
