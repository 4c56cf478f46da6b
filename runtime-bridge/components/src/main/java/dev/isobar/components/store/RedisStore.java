package dev.isobar.components.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Store;
import dev.isobar.api.Task;
import dev.isobar.components.redis.RedisServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** One Redis hash for each task. */
public record RedisStore(RedisServer server) implements Store {
    /** Its arguments: the token, the number of entries to write, their ids and values in turn, then the ids to remove. */
    private static final String SAVE = """
            if redis.call('HGET', KEYS[1], '%s') ~= ARGV[1] then return 0 end
            local removed = 3 + 2 * tonumber(ARGV[2])
            for i = 3, removed - 1, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
            for i = removed, #ARGV do redis.call('HDEL', KEYS[1], ARGV[i]) end
            return 1""".formatted(Claim.OWNER);

    private static final int PAGE = 1_000;

    @Override
    public Entries open(Task task) throws IOException {
        Hash hash = new Hash(server, Claim.to(task));
        hash.call(jedis -> jedis.hset(hash.key, bytes(Claim.OWNER), hash.claim.tokenBytes()));
        return hash;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static final class Hash implements Entries {
        private final RedisServer server;
        private final Claim claim;
        private final byte[] key;
        private @Nullable Jedis connection;

        Hash(RedisServer server, Claim claim) {
            this.server = server;
            this.claim = claim;
            this.key = bytes("isobar:state:" + claim.name());
        }

        /** In pages, so that a large hash does not hold up the server's other clients. */
        @Override
        public Map<String, byte[]> load() throws IOException {
            Map<String, byte[]> entries = new HashMap<>();
            call(jedis -> {
                byte[] cursor = ScanParams.SCAN_POINTER_START_BINARY;
                ScanResult<Map.Entry<byte[], byte[]>> page;
                do {
                    page = jedis.hscan(key, cursor, new ScanParams().count(PAGE));
                    page.getResult().forEach(entry -> entries.put(new String(entry.getKey(), UTF_8), entry.getValue()));
                    cursor = page.getCursorAsBytes();
                } while (!page.isCompleteIteration());
                return page;
            });
            entries.remove(Claim.OWNER);
            return entries;
        }

        @Override
        public void save(Changes changes) throws IOException {
            List<byte[]> arguments = new ArrayList<>(List.of(
                    claim.tokenBytes(), bytes(String.valueOf(changes.written().size()))));
            changes.written().forEach((id, value) -> Collections.addAll(arguments, bytes(id), value));
            changes.removed().forEach(id -> arguments.add(bytes(id)));
            if (call(jedis -> jedis.eval(bytes(SAVE), List.of(key), arguments)).equals(0L)) {
                throw new LostException(claim.task());
            }
        }

        private Object call(Function<Jedis, Object> command) throws IOException {
            if (connection == null) {
                connection = server.connect(claim.task().secrets());
            }
            try {
                return command.apply(connection);
            } catch (JedisException e) {
                close();
                throw server.failure(e);
            }
        }

        @Override
        public void close() throws IOException {
            Jedis closing = connection;
            connection = null;
            try {
                if (closing != null) {
                    closing.close();
                }
            } catch (JedisException e) {
                throw server.failure(e);
            }
        }
    }
}
