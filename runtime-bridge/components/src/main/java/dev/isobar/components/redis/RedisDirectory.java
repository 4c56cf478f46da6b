package dev.isobar.components.redis;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.components.file.Message;
import dev.isobar.components.file.WantedFields;
import dev.isobar.components.lookup.Directory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Finds fields in a hash, in a string that holds a JSON object, or as the whole of any other string. */
public record RedisDirectory(RedisKey key) implements Directory {
    static Message message(String value, String titleOfWhole) {
        try {
            return Message.ofJson(value);
        } catch (BadValueException plainText) {
            return Message.ofTexts(Map.of(titleOfWhole, value));
        }
    }

    @Override
    public Connection open(Task task, WantedFields wanted) throws IOException {
        Jedis redis = key.server().connect(task.secrets());
        return new Connection() {
            @Override
            public Optional<List<@Nullable Object>> find(Row asked) throws IOException, BadValueException {
                try {
                    Optional<Message> found =
                            read(redis, key.of(asked), wanted.titles().get(0));
                    return found.isEmpty() ? Optional.empty() : Optional.of(wanted.in(found.get()));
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

    private static Optional<Message> read(Jedis redis, String name, String titleOfWhole) throws BadValueException {
        String type = redis.type(name);
        return switch (type) {
            case "none" -> Optional.empty();
            case "hash" ->
                Optional.of(redis.hgetAll(name)).filter(hash -> !hash.isEmpty()).map(Message::ofTexts);
            case "string" -> Optional.ofNullable(redis.get(name)).map(value -> message(value, titleOfWhole));
            default -> throw new BadValueException(name + " is a " + type + ", and neither a hash nor a string");
        };
    }
}
