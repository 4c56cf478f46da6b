package dev.isobar.components.redis;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.XReadParams;
import redis.clients.jedis.util.SafeEncoder;

/**
 * Reads a stream by entry id and not through its consumer group, so that it can resume at any offset, whatever the group
 * has acked.
 */
final class RedisStreamReader implements Subscription {
    private static final int WAIT_MILLIS = 100;
    private static final String KEEP_MORE = "Keep more of the stream, or read it faster";

    private final RedisStreamSource source;
    private final Task task;
    private final Source.Start start;
    private final String key;
    private final StreamGroup group;
    private final EntryDecoder decoder;

    /** The declared cursors by position, starting with the one that covers {@link #committed}. */
    private final NavigableMap<Long, StreamCursor> cursors = new TreeMap<>();

    /** The positions that the first cursor lists and that are not read yet. */
    private final Deque<Long> listed = new ArrayDeque<>();

    private @Nullable Jedis redis;
    private long next;
    private long committed;
    private boolean groupIsStale;
    private boolean caughtUp;

    /** How many of the listed entries were gone. */
    private long missing;

    RedisStreamReader(RedisStreamSource source, Task task, Source.Start start) {
        this.source = source;
        this.task = task;
        this.start = start;
        this.key = source.stream().template();
        this.group = new StreamGroup(source, task);
        this.decoder = EntryDecoder.of(source.layout(), task.secrets());
    }

    @Override
    public List<Source.Item> poll() throws IOException {
        try {
            if (redis == null) {
                connect();
                return List.of(splits(cursor()));
            }
            return listed.isEmpty() ? readNextPage(redis) : readListed(redis);
        } catch (JedisException e) {
            throw source.stream().server().failure(e);
        } catch (NumberFormatException beyondJedis) {
            throw EntryIds.misfit(key, "an id of 64 bits");
        }
    }

    private void connect() throws IOException {
        Jedis open = source.stream().server().connect(task.secrets());
        redis = open;
        group.ensure(open);
        if (cursors.isEmpty()) {
            Source.Offset saved = start.offsets().get(Source.ONLY_SPLIT);
            StreamCursor first = saved != null ? StreamCursor.parse(saved.cursor()) : cleanStart(open);
            next = saved != null
                    ? saved.position()
                    : first.entries().stream().findFirst().orElse(first.until());
            committed = next;
            cursors.put(next, first);
            listed.addAll(first.entriesFrom(next));
        }
        groupIsStale = true;
        flushCommits(false);
    }

    private StreamCursor cleanStart(Jedis open) throws IOException {
        StreamCursor place =
                start.reread() ? StreamCursor.at(StreamCursor.FIRST, StreamCursor.UNKNOWN) : group.unacked(open);
        if (place.added() != StreamCursor.UNKNOWN) {
            return place;
        }
        StreamPage page = StreamPage.read(open, key, place.until());
        return new StreamCursor(
                place.entries(), place.until(), page.addedBefore().orElse(StreamCursor.UNKNOWN), place.pending());
    }

    private StreamCursor cursor() {
        return requireNonNull(cursors.lastEntry()).getValue();
    }

    private List<Source.Item> readListed(Jedis open) throws IOException {
        List<Long> positions = listed.stream().limit(StreamPage.SIZE).toList();
        List<Response<List<Object>>> answers;
        try (Pipeline pipeline = open.pipelined()) {
            answers = positions.stream()
                    .map(EntryIds::id)
                    .map(id -> SafeEncoder.encode(id.toString()))
                    .map(id -> pipeline.xrange(SafeEncoder.encode(key), id, id))
                    .toList();
        }
        List<Source.Item> items = new ArrayList<>();
        for (Response<List<Object>> answer : answers) {
            for (RawEntry entry : RawEntry.allIn(answer.get())) {
                items.add(decode(entry));
            }
        }
        missing += positions.size() - items.size();
        positions.forEach(position -> listed.remove());
        next = positions.get(positions.size() - 1) + 1;
        if (listed.isEmpty() && missing > 0) {
            items.add(lost(missing));
        }
        return items;
    }

    private List<Source.Item> readNextPage(Jedis open) throws IOException {
        StreamCursor before = cursor();
        long from = Math.max(next, before.until());
        if (caughtUp) {
            // Only to block until there is an entry, which the MULTI in StreamPage cannot do.
            open.xread(XReadParams.xReadParams().count(1).block(WAIT_MILLIS), Map.of(key, EntryIds.id(from - 1)));
        }
        StreamPage page = StreamPage.read(open, key, from);
        List<Long> positions = new ArrayList<>();
        // Decoding can fail, as when a registry is down, so it comes before any change to the cursors.
        List<Source.Item> records = new ArrayList<>();
        for (RawEntry entry : page.entries()) {
            positions.add(EntryIds.position(key, entry.id()));
            records.add(decode(entry));
        }
        long addedBefore = page.addedBefore().orElse(before.added());
        if (caughtUp && positions.isEmpty() && addedBefore == before.added()) {
            return List.of();
        }
        List<Source.Item> items = new ArrayList<>();
        loss(before, page).ifPresent(items::add);
        long until = positions.isEmpty() ? from : positions.get(positions.size() - 1) + 1;
        long added = addedBefore == StreamCursor.UNKNOWN ? addedBefore : addedBefore + positions.size();
        next = from;
        if (!positions.isEmpty()) {
            caughtUp = false;
            items.add(declare(new StreamCursor(positions, until, added, false)));
            items.addAll(records);
        }
        next = until;
        caughtUp = page.isLast();
        items.add(declare(StreamCursor.at(until, added)));
        return items;
    }

    private Optional<Source.Loss> loss(StreamCursor before, StreamPage page) {
        if (before.added() == StreamCursor.UNKNOWN) {
            // A reader that was waiting at the end loses nothing to a stream that is trimmed as it is read.
            boolean wasAway = !page.entries().isEmpty() && !(caughtUp && page.isLast());
            return page.isFirst() && wasAway && before.until() > StreamCursor.FIRST
                    ? Optional.of(new Source.Loss("The Redis stream " + key + " was trimmed past the last entry that"
                            + " was read. Entries may be lost, and Redis cannot tell how many. " + KEEP_MORE))
                    : Optional.empty();
        }
        long lost = page.addedBefore().orElse(before.added()) - before.added();
        if (lost < 0 && page.isFirst()) {
            return Optional.of(new Source.Loss("The Redis stream " + key + " was deleted and made again. Whatever had"
                    + " not been read of the old one is lost. The new one is read from "
                    + EntryIds.id(before.until())));
        }
        return lost > 0 ? Optional.of(lost(lost)) : Optional.empty();
    }

    private Source.Loss lost(long count) {
        return new Source.Loss(String.format(
                Locale.ROOT,
                count == 1
                        ? "%,d entry of the Redis stream %s is lost: it was trimmed or deleted before it was acked. %s"
                        : "%,d entries of the Redis stream %s are lost: they were trimmed or deleted before they were acked. %s",
                count,
                key,
                KEEP_MORE));
    }

    private Source.Splits declare(StreamCursor cursor) {
        cursors.put(next, cursor);
        return splits(cursor);
    }

    private Source.Splits splits(StreamCursor cursor) {
        return new Source.Splits(
                List.of(new Source.Split(Source.ONLY_SPLIT, new Source.Offset(next, cursor.text()), caughtUp)));
    }

    private Source.Item decode(RawEntry entry) throws IOException {
        Origin origin = new Origin(key + "/" + entry.id().getTime(), entry.id().getSequence());
        return decoder.decode(origin, EntryIds.position(key, entry.id()), entry.fields());
    }

    @Override
    public List<Source.Lag> lag(Map<String, Long> acked) {
        if (redis == null || cursors.isEmpty()) {
            return List.of();
        }
        long position = Math.max(committed, acked.getOrDefault(Source.ONLY_SPLIT, committed));
        StreamCursor cursor = requireNonNull(cursors.floorEntry(position)).getValue();
        if (cursor.added() == StreamCursor.UNKNOWN
                || !(redis.xinfoStream(key).getStreamInfo().get(StreamPage.ENTRIES_ADDED) instanceof Long added)) {
            return List.of();
        }
        long lag = added - cursor.added() + cursor.entriesFrom(position).size();
        return List.of(new Source.Lag(Source.ONLY_SPLIT, key, lag, Source.Lag.Unit.RECORDS));
    }

    @Override
    public void commit(String split, long position) {
        Long covering = cursors.floorKey(position);
        if (covering != null) {
            cursors.headMap(covering).clear();
            committed = position;
            groupIsStale = true;
        }
    }

    @Override
    public void flushCommits(boolean last) throws IOException {
        if (redis != null && groupIsStale) {
            try {
                group.move(
                        redis, committed, requireNonNull(cursors.firstEntry()).getValue());
                groupIsStale = false;
            } catch (JedisException e) {
                throw source.stream().server().failure(e);
            }
        }
    }

    @Override
    public void close() {
        caughtUp = false;
        if (redis != null) {
            RedisServer.disconnect(redis);
            redis = null;
        }
    }
}
