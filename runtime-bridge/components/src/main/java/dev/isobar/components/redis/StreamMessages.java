package dev.isobar.components.redis;

import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A stream whose entries each have a message in this field. Propose looks into the messages. */
public record StreamMessages(RedisKey stream, String field) implements Service {
    @Override
    public String test(Secrets secrets) throws IOException {
        return stream.test(secrets);
    }

    @Override
    public List<FoundColumn> findColumns(Secrets secrets) throws IOException {
        try (Jedis redis = stream.server().connect(secrets)) {
            return JsonFormat.findColumns(redis.xrevrange(stream.template(), "+", "-", RedisKey.SAMPLES).stream()
                    .map(entry -> entry.getFields().get(field))
                    .filter(Objects::nonNull)
                    .toList());
        } catch (JedisException e) {
            throw stream.server().failure(e);
        }
    }
}
