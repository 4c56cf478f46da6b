package dev.isobar.components.redis;

import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.Message;
import dev.isobar.components.service.KeyText;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** One key, or many by a template such as <code>user:{id}</code>, in which a field's name stands for its value. */
public record RedisKey(RedisServer server, String template) implements Service {
    private static final Pattern FIELD = Pattern.compile("\\{([^{}]+)}");
    static final int SAMPLES = 100;
    private static final int SCANS = 20;
    private static final int KEYS_PER_SCAN = 1_000;

    String of(Row row) {
        return FIELD.matcher(template)
                .replaceAll(field -> Matcher.quoteReplacement(KeyText.of(row.get(field.group(1)))));
    }

    /** The fields that the template names. */
    List<String> fields() {
        return FIELD.matcher(template)
                .results()
                .map(field -> field.group(1))
                .distinct()
                .toList();
    }

    /** The pattern with which Redis finds the keys that fit the template. */
    String glob() {
        return FIELD.matcher(template.replaceAll("[*?\\[\\]\\\\]", "\\\\$0")).replaceAll("*");
    }

    @Override
    public String test(Secrets secrets) throws IOException {
        try (Jedis redis = server.connect(secrets)) {
            Optional<String> key = someKeys(redis).stream().findFirst();
            return "Connected to Redis. "
                    + key.map(found -> found + " is a " + redis.type(found) + ".")
                            .orElse("No key " + template + " was found.");
        } catch (JedisException e) {
            throw server.failure(e);
        }
    }

    @Override
    public List<FoundColumn> findColumns(Secrets secrets) throws IOException {
        List<Message> messages = new ArrayList<>();
        try (Jedis redis = server.connect(secrets)) {
            for (String key : someKeys(redis)) {
                switch (redis.type(key)) {
                    case "stream" ->
                        redis.xrevrange(key, "+", "-", SAMPLES)
                                .forEach(entry -> messages.add(Message.ofTexts(new TreeMap<>(entry.getFields()))));
                    case "hash" -> messages.add(Message.ofTexts(new TreeMap<>(redis.hgetAll(key))));
                    case "string" ->
                        messages.add(RedisDirectory.message(Objects.requireNonNullElse(redis.get(key), ""), "value"));
                    default -> {}
                }
            }
        } catch (JedisException e) {
            throw server.failure(e);
        }
        return Message.findColumns(messages);
    }

    private List<String> someKeys(Jedis redis) {
        if (redis.exists(template)) {
            return List.of(template);
        }
        List<String> keys = new ArrayList<>();
        String cursor = ScanParams.SCAN_POINTER_START;
        for (int i = 0; i < SCANS && keys.size() < SAMPLES; i++) {
            ScanResult<String> page =
                    redis.scan(cursor, new ScanParams().match(glob()).count(KEYS_PER_SCAN));
            keys.addAll(page.getResult());
            cursor = page.getCursor();
            if (page.isCompleteIteration()) {
                break;
            }
        }
        return keys.stream().limit(SAMPLES).toList();
    }
}
