package dev.isobar.components.redis;

import dev.isobar.api.Format;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;
import redis.clients.jedis.util.SafeEncoder;

/** Reads back the keys that fit a sink's template and hold its type. */
final class KeyReader {
    private static final String KEY = "(key)";
    private static final int SCANS = 1_000;
    private static final int KEYS_PER_SCAN = 1_000;

    private final RedisSink sink;
    private final int limit;
    private final Jedis redis;
    private final Format.@Nullable Decoder decoder;
    private final WrittenRows.Collector found;
    private boolean searchedAll = true;

    private KeyReader(RedisSink sink, ReadableSink.Request request, Jedis redis) throws IOException {
        this.sink = sink;
        this.limit = request.limit();
        this.redis = redis;
        this.decoder = sink.format() == null ? null : sink.format().decoder(request.secrets());
        this.found = new WrittenRows.Collector(limit);
    }

    static WrittenRows read(RedisSink sink, ReadableSink.Request request) throws IOException {
        try (Jedis redis = sink.key().server().connect(request.secrets())) {
            return new KeyReader(sink, request, redis).read();
        } catch (JedisException e) {
            throw sink.key().server().failure(e);
        }
    }

    private WrittenRows read() throws IOException {
        boolean stream = sink.form() == RedisSink.Form.STREAM;
        NavigableSet<String> keys = keys();
        for (String key : keys) {
            if (found.isFull()) {
                break;
            } else if (stream) {
                readStream(key);
            } else {
                readValue(key);
            }
        }
        String count = WrittenRows.count(found.size(), stream ? "message" : "key");
        String extent = found.isFull()
                ? (stream && keys.size() == 1 ? "The last " : "") + count + ". There are more."
                : searchedAll ? "Redis has " + count + "." : count + ". Redis has too many keys to search them all.";
        return stream ? found.reversed(extent) : found.inOrder(extent);
    }

    /** A scan can give a key twice, and in any order. */
    private NavigableSet<String> keys() {
        String type = sink.form().name().toLowerCase(Locale.ROOT);
        String template = sink.key().template();
        NavigableSet<String> keys = new TreeSet<>();
        if (sink.key().fields().isEmpty()) {
            if (redis.type(template).equals(type)) {
                keys.add(template);
            }
            return keys;
        }
        ScanParams matching = new ScanParams().match(sink.key().glob()).count(KEYS_PER_SCAN);
        String cursor = ScanParams.SCAN_POINTER_START;
        searchedAll = false;
        for (int i = 0; i < SCANS && !searchedAll && keys.size() <= limit; i++) {
            ScanResult<String> page = redis.scan(cursor, matching, type);
            page.getResult().stream().filter(key -> !OwnKeys.contain(key)).forEach(keys::add);
            cursor = page.getCursor();
            searchedAll = page.isCompleteIteration();
        }
        return keys;
    }

    /** A key may have expired since the scan. */
    private void readValue(String key) throws IOException {
        Map<String, @Nullable Object> row = new LinkedHashMap<>(Map.of(KEY, key));
        if (sink.form() == RedisSink.Form.HASH) {
            row.putAll(new RedisFields(redis.hgetAll(SafeEncoder.encode(key))).texts());
        } else {
            row.putAll(decoded(redis.get(SafeEncoder.encode(key))));
        }
        if (row.size() > 1) {
            found.add(row);
        }
    }

    private void readStream(String key) throws IOException {
        for (Object reply : redis.xrevrange(
                SafeEncoder.encode(key), SafeEncoder.encode("+"), SafeEncoder.encode("-"), limit + 1 - found.size())) {
            List<?> entry = (List<?>) reply;
            RedisFields fields = new RedisFields((List<?>) entry.get(1));
            Optional<byte[]> message = fields.get(RedisSink.MESSAGE_FIELD).filter(any -> decoder != null);
            Map<String, @Nullable Object> row = new LinkedHashMap<>(Map.of(KEY, key));
            row.put("(id)", SafeEncoder.encode((byte[]) entry.get(0)));
            row.putAll(message.isPresent() ? decoded(message.get()) : fields.texts());
            found.add(row);
        }
    }

    private Map<String, @Nullable Object> decoded(byte @Nullable [] message) throws IOException {
        Format format = sink.format();
        return message == null || format == null || decoder == null
                ? new LinkedHashMap<>()
                : WrittenRows.fieldsOf(message, format, decoder);
    }
}
