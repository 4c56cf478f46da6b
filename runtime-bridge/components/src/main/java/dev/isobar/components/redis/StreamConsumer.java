package dev.isobar.components.redis;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.file.Message;
import dev.isobar.components.service.Groups;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.XClaimParams;
import redis.clients.jedis.params.XPendingParams;
import redis.clients.jedis.params.XReadGroupParams;
import redis.clients.jedis.resps.StreamEntry;
import redis.clients.jedis.resps.StreamGroupInfo;
import redis.clients.jedis.resps.StreamPendingEntry;

/** Reads first what it had been given before a restart, then new entries, and now and then those that others abandoned. */
final class StreamConsumer implements Subscription {
    private static final int BATCH = 500;
    private static final int WAIT_MILLIS = 100;

    private final RedisStreamSource source;
    private final Task task;
    private final Duration abandonedAfter;
    private final String key;
    private final String group;
    private final String consumer;
    private final Map<Origin, StreamEntryID> underWay = new HashMap<>();
    private final List<StreamEntryID> toAck = new ArrayList<>();
    private @Nullable Jedis redis;
    private @Nullable StreamEntryID ownPendingAfter;
    private long nextClaimNanos = System.nanoTime();

    StreamConsumer(RedisStreamSource source, Task task, Duration abandonedAfter) {
        this.source = source;
        this.task = task;
        this.abandonedAfter = abandonedAfter;
        this.key = source.stream().template();
        this.group = Groups.of(source.group(), task);
        this.consumer = consumerName(task.index());
    }

    private static String consumerName(int index) {
        return "isobar-task-" + index;
    }

    @Override
    public List<Source.Item> poll() throws IOException {
        try {
            Jedis open = redis == null ? connect() : redis;
            List<Source.Item> items = new ArrayList<>();
            for (StreamEntry entry : next(open)) {
                Origin origin = new Origin(
                        key + "/" + entry.getID().getTime(), entry.getID().getSequence());
                if (entry.getFields() == null) {
                    // It was trimmed off the stream while it was pending.
                    toAck.add(entry.getID());
                } else if (underWay.put(origin, entry.getID()) == null) {
                    items.add(decode(origin, entry.getFields()));
                }
            }
            return items;
        } catch (JedisException e) {
            throw source.stream().server().failure(e);
        }
    }

    private Jedis connect() throws IOException {
        Jedis open = source.stream().server().connect(task.secrets());
        redis = open;
        try {
            open.xgroupCreate(
                    key, group, source.fromBeginning() ? new StreamEntryID() : StreamEntryID.XGROUP_LAST_ENTRY, true);
        } catch (JedisDataException e) {
            if (!String.valueOf(e.getMessage()).startsWith("BUSYGROUP")) {
                throw e;
            }
        }
        // Redis keeps a group for ever, so each trial clears away those before it.
        open.xinfoGroups(key).stream()
                .map(StreamGroupInfo::getName)
                .filter(other -> Groups.isOfEarlierTrial(other, source.group(), task))
                .forEach(other -> open.xgroupDestroy(key, other));
        settle(false);
        ownPendingAfter = new StreamEntryID();
        return open;
    }

    private List<StreamEntry> next(Jedis open) {
        if (ownPendingAfter != null) {
            List<StreamEntry> entries = read(open, ownPendingAfter);
            ownPendingAfter =
                    entries.isEmpty() ? null : entries.get(entries.size() - 1).getID();
            return entries;
        }
        if (task.index() == 0 && System.nanoTime() - nextClaimNanos >= 0) {
            List<StreamEntry> claimed = claimAbandoned(open);
            if (!claimed.isEmpty()) {
                return claimed;
            }
            nextClaimNanos = System.nanoTime() + abandonedAfter.toNanos() / 4;
        }
        return read(open, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY);
    }

    private List<StreamEntry> read(Jedis open, StreamEntryID after) {
        List<Map.Entry<String, List<StreamEntry>>> streams = open.xreadGroup(
                group,
                consumer,
                XReadGroupParams.xReadGroupParams().count(BATCH).block(WAIT_MILLIS),
                Map.of(key, after));
        return streams == null || streams.isEmpty() ? List.of() : streams.get(0).getValue();
    }

    /** Not from this source's own tasks: one that is held back by a slow sink has abandoned nothing. */
    private List<StreamEntry> claimAbandoned(Jedis open) {
        Set<String> others = new HashSet<>(
                Objects.requireNonNullElse(open.xpending(key, group).getConsumerMessageCount(), Map.<String, Long>of())
                        .keySet());
        IntStream.range(0, task.count()).forEach(index -> others.remove(consumerName(index)));
        StreamEntryID[] ids = others.stream()
                .flatMap(other -> open
                        .xpending(
                                key,
                                group,
                                new XPendingParams("-", "+", BATCH)
                                        .consumer(other)
                                        .idle(abandonedAfter.toMillis()))
                        .stream())
                .limit(BATCH)
                .map(StreamPendingEntry::getID)
                .toArray(StreamEntryID[]::new);
        return ids.length == 0
                ? List.of()
                : open
                        .xclaim(key, group, consumer, abandonedAfter.toMillis(), XClaimParams.xClaimParams(), ids)
                        .stream()
                        .filter(Objects::nonNull)
                        .toList();
    }

    private Source.Item decode(Origin origin, Map<String, String> fields) {
        try {
            return new Source.Good(origin, source.wanted().in(Message.ofTexts(fields)));
        } catch (BadValueException e) {
            return new Source.Bad(
                    origin,
                    BadValueException.reason(e),
                    JsonRows.text(new Row(List.copyOf(fields.keySet()), List.copyOf(fields.values()))));
        }
    }

    public void done(Origin origin) {
        Optional.ofNullable(underWay.remove(origin)).ifPresent(toAck::add);
    }

    @Override
    public void settle(boolean last) throws IOException {
        if (redis != null && !toAck.isEmpty()) {
            try {
                redis.xack(key, group, toAck.toArray(StreamEntryID[]::new));
                toAck.clear();
            } catch (JedisException e) {
                throw source.stream().server().failure(e);
            }
        }
    }

    @Override
    public void close() {
        Jedis open = redis;
        redis = null;
        if (open != null) {
            open.close();
        }
    }
}
