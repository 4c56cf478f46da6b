package dev.isobar.components.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import dev.isobar.components.redis.OwnKeys;
import dev.isobar.components.redis.RedisServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** One Redis hash for each partition. Its version is in the field with the empty name, which no entry has. */
public record RedisStore(RedisServer server) implements StateStore {
    /**
     * Its arguments: the expected version, the next, the number of entries to write, their ids and values in turn, then
     * the ids to remove. Redis undoes nothing when a script fails, so rights are checked before the first write. Lua
     * unpacks only a few thousand values at a time.
     */
    private static final String REPLACE = """
            local version = redis.call('HGET', KEYS[1], '') or ''
            if version ~= ARGV[1] then return version == ARGV[2] and 1 or 0 end
            if redis.acl_check_cmd and not redis.acl_check_cmd('HDEL', KEYS[1], '') then
              return redis.error_reply('NOPERM this user may not run HDEL')
            end
            local removed = 4 + 2 * tonumber(ARGV[3])
            redis.call('HSET', KEYS[1], '', ARGV[2])
            for i = 4, removed - 1, 1000 do
              redis.call('HSET', KEYS[1], unpack(ARGV, i, math.min(i + 999, removed - 1)))
            end
            for i = removed, #ARGV, 1000 do
              redis.call('HDEL', KEYS[1], unpack(ARGV, i, math.min(i + 999, #ARGV)))
            end
            return 1""";

    private static final String VERSION = "";
    private static final int PAGE = 1_000;

    @Override
    public Connection connect(Secrets secrets) {
        return new HashConnection(secrets);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private final class HashConnection implements Connection {
        private final Secrets secrets;
        private @Nullable Jedis connection;

        HashConnection(Secrets secrets) {
            this.secrets = secrets;
        }

        @Override
        public Optional<String> version(String partition) throws IOException {
            return call(jedis -> Optional.ofNullable(jedis.hget(OwnKeys.checkpoint(partition), VERSION)));
        }

        /** In pages, so that a large hash does not hold up the server's other clients. */
        @Override
        public Map<String, byte[]> load(String partition) throws IOException {
            byte[] key = bytes(OwnKeys.checkpoint(partition));
            return call(jedis -> {
                Map<String, byte[]> entries = new HashMap<>();
                byte[] cursor = ScanParams.SCAN_POINTER_START_BINARY;
                ScanResult<Map.Entry<byte[], byte[]>> page;
                do {
                    page = jedis.hscan(key, cursor, new ScanParams().count(PAGE).match("[^" + BULK + "]*"));
                    page.getResult().forEach(entry -> entries.put(new String(entry.getKey(), UTF_8), entry.getValue()));
                    cursor = page.getCursorAsBytes();
                } while (!page.isCompleteIteration());
                entries.remove(VERSION);
                return entries;
            });
        }

        @Override
        public Map<String, byte[]> read(String partition, List<String> ids) throws IOException {
            byte[] key = bytes(OwnKeys.checkpoint(partition));
            return call(jedis -> {
                Map<String, byte[]> entries = new HashMap<>();
                ids.forEach(id -> entries.computeIfAbsent(id, absent -> jedis.hget(key, bytes(id))));
                return entries;
            });
        }

        @Override
        public boolean replace(String partition, Optional<String> expected, String next, Changes changes)
                throws IOException {
            List<byte[]> arguments = new ArrayList<>(List.of(
                    bytes(expected.orElse("")),
                    bytes(next),
                    bytes(String.valueOf(changes.written().size()))));
            changes.written().forEach((id, value) -> Collections.addAll(arguments, bytes(id), value));
            changes.removed().forEach(id -> arguments.add(bytes(id)));
            List<byte[]> keys = List.of(bytes(OwnKeys.checkpoint(partition)));
            return call(jedis -> jedis.eval(bytes(REPLACE), keys, arguments)).equals(1L);
        }

        @Override
        public void delete(String partition) throws IOException {
            call(jedis -> jedis.unlink(OwnKeys.checkpoint(partition)));
        }

        private <T> T call(Function<Jedis, T> command) throws IOException {
            if (connection == null) {
                connection = server.connect(secrets);
            }
            try {
                return command.apply(connection);
            } catch (JedisException e) {
                close();
                throw server.failure(
                        e, "EVAL, HGET, HSET, HDEL, HSCAN and UNLINK on the keys " + OwnKeys.checkpoint("*"));
            }
        }

        @Override
        public void close() {
            if (connection != null) {
                RedisServer.disconnect(connection);
                connection = null;
            }
        }
    }
}
