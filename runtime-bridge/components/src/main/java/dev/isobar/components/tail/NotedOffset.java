package dev.isobar.components.tail;

import dev.isobar.api.Notes;
import dev.isobar.api.Source;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the offset in a note beside the worker's log when there is no store, because a log file has no consumer group to
 * keep it.
 */
final class NotedOffset {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final Notes notes;
    private final String component;
    private final NavigableMap<Long, String> cursors = new TreeMap<>();
    private long committed = -1;
    private String written = "";
    private long writtenNanos = System.nanoTime();

    NotedOffset(Notes notes, String component) {
        this.notes = notes;
        this.component = component;
    }

    Optional<Source.Offset> read() throws IOException {
        return notes.read(component)
                .map(note -> note.split(" ", 2))
                .map(parts -> new Source.Offset(Long.parseLong(parts[0]), parts[1]));
    }

    void declared(Source.Offset offset) {
        cursors.put(offset.position(), offset.cursor());
        if (committed < 0) {
            committed = offset.position();
        }
    }

    void commit(long position) {
        Long covering = cursors.floorKey(position);
        if (covering != null) {
            cursors.headMap(covering).clear();
            committed = position;
        }
    }

    void write(boolean now) throws IOException {
        Map.Entry<Long, String> cursor = cursors.firstEntry();
        if (cursor == null || !(now || System.nanoTime() - writtenNanos >= PAUSE_NANOS)) {
            return;
        }
        String note = committed + " " + cursor.getValue();
        if (!note.equals(written)) {
            notes.write(component, note);
            written = note;
            writtenNanos = System.nanoTime();
        }
    }
}
