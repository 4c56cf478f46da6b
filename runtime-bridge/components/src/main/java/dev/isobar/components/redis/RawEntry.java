package dev.isobar.components.redis;

import java.util.List;
import redis.clients.jedis.StreamEntryID;

/** One entry of a stream. */
record RawEntry(StreamEntryID id, RedisFields fields) {
    /** From the reply to XRANGE, in which each entry is its id and then its fields. */
    static List<RawEntry> allIn(List<Object> reply) {
        return reply.stream()
                .map(entry -> (List<?>) entry)
                .map(entry ->
                        new RawEntry(new StreamEntryID((byte[]) entry.get(0)), new RedisFields((List<?>) entry.get(1))))
                .toList();
    }
}
