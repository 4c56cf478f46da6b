package dev.isobar.components.redis;

import dev.isobar.api.Task;
import dev.isobar.components.service.ConsumerGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.params.XPendingParams;
import redis.clients.jedis.resps.StreamGroupInfo;
import redis.clients.jedis.resps.StreamPendingEntry;

/**
 * A source's consumer group. Nothing is read through it. It is kept up to date to show the lag, and for a start without a
 * checkpoint.
 */
final class StreamGroup {
    private static final int PAGE = 1_000;

    private final RedisStreamSource source;
    private final Task task;
    private final String key;
    private final String name;

    StreamGroup(RedisStreamSource source, Task task) {
        this.source = source;
        this.task = task;
        this.key = source.stream().template();
        this.name = ConsumerGroups.of(source.group(), task);
    }

    /** Creates the group and the stream if they are missing. */
    void ensure(Jedis redis) {
        try {
            redis.xgroupCreate(
                    key, name, source.fromBeginning() ? new StreamEntryID() : StreamEntryID.XGROUP_LAST_ENTRY, true);
        } catch (JedisDataException e) {
            if (!String.valueOf(e.getMessage()).startsWith("BUSYGROUP")) {
                throw e;
            }
        }
        // Redis keeps a group for ever, so each trial run deletes the groups of earlier trials.
        redis.xinfoGroups(key).stream()
                .map(StreamGroupInfo::getName)
                .filter(other -> ConsumerGroups.isOfEarlierTrial(other, source.group(), task))
                .forEach(other -> redis.xgroupDestroy(key, other));
    }

    /** What the group has not acked: the pending entries of all its consumers, and everything not yet delivered. */
    StreamCursor unacked(Jedis redis) throws IOException {
        StreamGroupInfo info = redis.xinfoGroups(key).stream()
                .filter(group -> group.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new IOException("The group " + name + " of the Redis stream " + key + " is gone"));
        long until = EntryIds.position(key, info.getLastDeliveredId()) + 1;
        List<Long> entries = new ArrayList<>();
        List<StreamEntryID> page = pending(redis, StreamCursor.FIRST, until);
        while (!page.isEmpty()) {
            for (StreamEntryID id : page) {
                entries.add(EntryIds.position(key, id));
            }
            page = pending(redis, entries.get(entries.size() - 1) + 1, until);
        }
        long read = info.getGroupInfo().get("entries-read") instanceof Long count ? count : StreamCursor.UNKNOWN;
        return new StreamCursor(entries, until, read, true);
    }

    /** Moves the group forward or back, to a position that the cursor covers. */
    void move(Jedis redis, long position, StreamCursor cursor) {
        List<StreamEntryID> done = pending(redis, StreamCursor.FIRST, position);
        while (!done.isEmpty()) {
            redis.xack(key, name, done.toArray(StreamEntryID[]::new));
            done = pending(redis, StreamCursor.FIRST, position);
        }
        StreamCursor place = cursor.groupAt(position);
        List<String> arguments = new ArrayList<>(
                List.of("SETID", key, name, EntryIds.id(place.until() - 1).toString()));
        if (place.added() != StreamCursor.UNKNOWN) {
            arguments.addAll(List.of("ENTRIESREAD", String.valueOf(place.added())));
        }
        redis.sendCommand(Protocol.Command.XGROUP, arguments.toArray(String[]::new));
    }

    private List<StreamEntryID> pending(Jedis redis, long from, long until) {
        return redis.xpending(key, name, new XPendingParams(EntryIds.id(from), EntryIds.id(until - 1), PAGE)).stream()
                .map(StreamPendingEntry::getID)
                .toList();
    }
}
