package dev.isobar.components.redis;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.XAddParams;

/**
 * Writes each row under its key, a batch in one round trip.
 *
 * @param expiryMillis how long a key lasts after its last write; 0 for ever
 */
public record RedisSink(RedisKey key, Form form, long expiryMillis) implements Sink {
    /** What a key holds. */
    public enum Form {
        HASH,
        JSON,
        STREAM
    }

    @Override
    public Writer open(Task task) throws IOException {
        Jedis redis = key.server().connect(task.secrets());
        return new Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) throws IOException {
                try (Pipeline pipeline = redis.pipelined()) {
                    List<List<Response<?>>> answers =
                            rows.stream().map(row -> send(pipeline, row)).toList();
                    pipeline.sync();
                    List<Refusal> refusals = refusals(rows, answers);
                    if (expiryMillis > 0) {
                        expire(pipeline, rows, refusals);
                    }
                    return refusals;
                } catch (JedisException e) {
                    throw key.server().failure(e);
                }
            }

            @Override
            public void close() {
                redis.close();
            }
        };
    }

    private List<Response<?>> send(Pipeline pipeline, Row row) {
        String name = key.of(row);
        Map<String, String> present = new LinkedHashMap<>();
        List<String> absent = new ArrayList<>();
        for (String field : row.fields()) {
            Object value = row.get(field);
            if (value == null) {
                absent.add(field);
            } else {
                present.put(field, value.toString());
            }
        }
        List<Response<?>> answers = new ArrayList<>();
        switch (form) {
            case JSON -> answers.add(pipeline.set(name, JsonRows.text(row)));
            case STREAM -> answers.add(pipeline.xadd(name, XAddParams.xAddParams(), present));
            case HASH -> {
                if (!present.isEmpty()) {
                    answers.add(pipeline.hset(name, present));
                }
                if (!absent.isEmpty()) {
                    answers.add(pipeline.hdel(name, absent.toArray(String[]::new)));
                }
            }
        }
        return answers;
    }

    /** Only once the answers are in, since a key that refused its row is someone else's. */
    private void expire(Pipeline pipeline, List<Row> rows, List<Refusal> refusals) {
        Set<String> names = rows.stream().map(key::of).collect(Collectors.toCollection(HashSet::new));
        refusals.forEach(refusal -> names.remove(key.of(rows.get(refusal.row()))));
        List<Response<Long>> answers =
                names.stream().map(name -> pipeline.pexpire(name, expiryMillis)).toList();
        pipeline.sync();
        answers.forEach(Response::get);
    }

    private List<Refusal> refusals(List<Row> rows, List<List<Response<?>>> answers) {
        List<Refusal> refusals = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            try {
                answers.get(i).forEach(Response::get);
            } catch (JedisDataException e) {
                // A stream takes no entry without a value.
                if (!RedisServer.isWrongType(e)
                        && !rows.get(i).values().stream().allMatch(Objects::isNull)) {
                    throw e;
                }
                refusals.add(new Refusal(i, "Redis refuses it for " + key.of(rows.get(i)) + ": " + e.getMessage()));
            }
        }
        return refusals;
    }
}
