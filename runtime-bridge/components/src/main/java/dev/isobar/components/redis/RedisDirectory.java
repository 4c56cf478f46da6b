package dev.isobar.components.redis;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.components.format.Message;
import dev.isobar.components.format.TextDecoder;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.Directory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;

/**
 * Finds fields in a hash, or in a string.
 *
 * @param format that of a string. With none, a string holds a JSON object, or else is the value of the first field
 */
public record RedisDirectory(RedisKey key, @Nullable Format format) implements Directory {
    public RedisDirectory(RedisKey key) {
        this(key, null);
    }

    static Message message(String value, String titleOfWhole) {
        try {
            return Message.ofJson(TextDecoder.withoutMark(value));
        } catch (BadValueException plainText) {
            return Message.ofTexts(Map.of(titleOfWhole, value));
        }
    }

    @Override
    public Connection open(Task task, WantedFields wanted) throws IOException {
        Format.Decoder strings = format != null
                ? format.decoder(task.secrets())
                : value -> wanted.in(
                        message(TextDecoder.utf8(value), wanted.titles().get(0)));
        Jedis redis = key.server().connect(task.secrets());
        return new Connection() {
            @Override
            public Optional<List<@Nullable Object>> find(Row asked) throws IOException, BadValueException {
                try {
                    return read(redis, key.of(asked), wanted, strings);
                } catch (JedisException e) {
                    throw key.server().failure(e);
                }
            }

            @Override
            public void close() {
                RedisServer.disconnect(redis);
            }
        };
    }

    private static Optional<List<@Nullable Object>> read(
            Jedis redis, String name, WantedFields wanted, Format.Decoder strings)
            throws IOException, BadValueException {
        String type = redis.type(name);
        return switch (type) {
            case "none" -> Optional.empty();
            case "hash" -> {
                Map<byte[], byte[]> hash = redis.hgetAll(SafeEncoder.encode(name));
                yield hash.isEmpty() ? Optional.empty() : Optional.of(new RedisFields(hash).read(wanted));
            }
            case "string" -> {
                byte[] value = redis.get(SafeEncoder.encode(name));
                yield value == null ? Optional.empty() : Optional.of(strings.decode(value));
            }
            default -> throw new BadValueException(name + " is a " + type + ", and neither a hash nor a string");
        };
    }
}
