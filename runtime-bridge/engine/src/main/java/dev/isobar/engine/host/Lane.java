package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.api.Store;
import dev.isobar.api.Task;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Numbers one spout task's records and sends its {@link Mark}s, where a stateful step listens. For a repeatable source
 * it also keeps the floor in a store, so that a restart resumes there.
 */
final class Lane implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    /** Steps remember each record above the floor, so one that is stuck must in the end hold the rest back. */
    private static final long MAX_LEAD = 500_000;

    /** The power of two above that. */
    private static final int RING = 1 << 19;

    private static final String FLOOR = "floor";

    private final int task;
    private final long life;
    private final boolean heard;
    private final BiConsumer<String, List<Object>> emit;
    private final Sightings sightings;

    /** For each record from the floor on, at its place in the ring, whether it is still under way. */
    private final boolean[] open;

    private final StringBuilder text = new StringBuilder();
    private final Hold hold = new Hold(MAX_LEAD);
    private Store.@Nullable Entries entries;
    private long next;
    private long floor;
    private @Nullable Mark last;
    private long saved;
    private long markedAt;

    Lane(TopologyContext context, boolean repeatable, BiConsumer<String, List<Object>> emit) {
        this.task = context.getThisTaskId();
        this.life = repeatable ? Stamp.REPEATABLE : System.currentTimeMillis();
        this.heard = Streams.marksAreHeard(context);
        this.open = new boolean[heard ? RING : 0];
        this.emit = emit;
        this.sightings = new Sightings(context, emit);
    }

    /** Returns the number of records that were fully acked before a restart, and are to be skipped. */
    long resume(Store store, Task owner) throws IOException {
        if (heard && life == Stamp.REPEATABLE) {
            entries = store.open(owner);
            byte[] position = entries.load().get(FLOOR);
            next = position == null ? 0 : ByteBuffer.wrap(position).getLong();
            floor = next;
            saved = next;
        }
        return next;
    }

    boolean hasRoom() {
        return !heard || next - floor < MAX_LEAD;
    }

    /** Numbers a record that has just been read, good or bad. */
    long begin() {
        if (heard) {
            open[place(next)] = true;
        }
        return next++;
    }

    /** The tuple for a good record. */
    List<Object> tuple(long number, List<@Nullable Object> values, Origin origin) {
        text.setLength(0);
        origin.writeTo(text);
        List<Object> tuple =
                Streams.tuple(values, heard ? new Stamp(task, life, number, 0).after(text, task) : text.toString());
        sightings.offer(Utils.DEFAULT_STREAM_ID, tuple, heard ? task : 0);
        return tuple;
    }

    void done(long number) {
        if (heard) {
            open[place(number)] = false;
            while (floor < next && !open[place(floor)]) {
                floor++;
            }
        }
    }

    /** To be told between any two records. See {@link Hold}. */
    void holdFor(boolean partBehind) {
        if (partBehind != hold.isAwaiting()) {
            hold.change(partBehind, floor, next);
        }
    }

    /** Sends a mark, if one is due. */
    void mark(boolean ended) {
        long now = System.currentTimeMillis();
        if (!heard || Math.abs(now - markedAt) < Mark.EVERY_MILLIS) {
            return;
        }
        OptionalLong held = hold.floor(floor, next);
        long told = held.orElse(floor);
        boolean stuck = held.isPresent() || (last != null && told == last.floor() && floor < next);
        Mark mark = new Mark(life, ended ? Mark.ENDED : told, stuck, Map.of());
        if (!mark.isDue(last, now - markedAt)) {
            return;
        }
        emit.accept(Streams.MARKS, mark.values());
        last = mark;
        markedAt = now;
        if (entries != null && told != saved) {
            saved = told;
            try {
                entries.save(new Store.Changes(
                        Map.of(
                                FLOOR,
                                ByteBuffer.allocate(Long.BYTES).putLong(told).array()),
                        Set.of()));
            } catch (IOException e) {
                // The steps report the store's failure, and know the records that an older position brings again.
                LOG.debug("Cannot save the position", e);
            }
        }
    }

    private static int place(long number) {
        return (int) number & (RING - 1);
    }

    @Override
    public void close() throws IOException {
        if (entries != null) {
            entries.close();
        }
    }
}
