package dev.isobar.components.redis;

import static redis.clients.jedis.util.SafeEncoder.encode;

import java.util.List;
import java.util.OptionalLong;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Response;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.resps.StreamInfo;

/**
 * A stream's next entries, read atomically with its XINFO.
 *
 * @param isFirst whether no earlier entry is left
 * @param addedBefore how many entries were ever added before these, if Redis can tell
 */
record StreamPage(List<RawEntry> entries, boolean isFirst, OptionalLong addedBefore) {
    static final int SIZE = 500;
    static final String ENTRIES_ADDED = "entries-added";

    static StreamPage read(Jedis redis, String key, long from) {
        StreamEntryID start = EntryIds.id(from);
        List<RawEntry> entries;
        StreamInfo info;
        try (Transaction both = redis.multi()) {
            Response<List<Object>> range = both.xrange(encode(key), encode(start.toString()), encode("+"), SIZE);
            Response<StreamInfo> about = both.xinfoStream(key);
            both.exec();
            entries = RawEntry.allIn(range.get());
            info = about.get();
        }
        boolean isFirst = info.getLength() == 0 || info.getFirstEntry().getID().compareTo(start) >= 0;
        OptionalLong addedBefore = OptionalLong.empty();
        if (info.getStreamInfo().get(ENTRIES_ADDED) instanceof Long added && (isFirst || entries.size() < SIZE)) {
            addedBefore = OptionalLong.of(added - (isFirst ? info.getLength() : entries.size()));
        }
        return new StreamPage(entries, isFirst, addedBefore);
    }

    boolean isLast() {
        return entries.size() < SIZE;
    }
}
