package dev.isobar.components.redis;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.ValueText;
import dev.isobar.components.format.WritableValues;
import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;

/**
 * Writes a batch and its number in one Lua script. Redis undoes nothing when a script fails, so the script checks all
 * that can fail before its first write. The hash {@link OwnKeys#COMMITS} has, for each name, its last batch, the token of
 * its holder, and when it was last used. It has no expiry, which would let a full server evict it.
 */
final class ScriptWriter implements Sink.TransactionalWriter {
    /** Its arguments: the name, the new token, and the seconds for which an unused name is kept. */
    private static final String CLAIM = """
            local now = redis.call('TIME')[1]
            local batch = string.match(redis.call('HGET', KEYS[1], ARGV[1]) or '0', '^%d+')
            redis.call('HSET', KEYS[1], ARGV[1], batch .. ' ' .. ARGV[2] .. ' ' .. now)
            local all = redis.call('HGETALL', KEYS[1])
            for i = 1, #all, 2 do
              if now - string.match(all[i + 1], '%d+$') > tonumber(ARGV[3]) then redis.call('HDEL', KEYS[1], all[i]) end
            end
            return batch""";

    /**
     * Keys: those of the rows, then the commits hash if there is a writer name. Arguments: the name or "", the token, the
     * batch number, the keys' type, then the commands, each preceded by its length. Returns 0 if the writer is fenced off;
     * otherwise the keys that have another type, each followed by that type.
     */
    private static final String WRITE = """
            local name, keys, commit = ARGV[1], #KEYS, nil
            if name ~= '' then
              if string.match(redis.call('HGET', KEYS[keys], name) or '', ' (%S+) ') ~= ARGV[2] then return 0 end
              commit = {'HSET', KEYS[keys], name, ARGV[3] .. ' ' .. ARGV[2] .. ' ' .. redis.call('TIME')[1]}
              keys = keys - 1
            end
            local others = {}
            for i = 1, keys do
              local kind = redis.call('TYPE', KEYS[i]).ok
              if kind ~= 'none' and kind ~= ARGV[4] then
                others[#others + 1] = KEYS[i]
                others[#others + 1] = kind
              end
            end
            if #others > 0 then return others end
            local at, checked = 5, {}
            while redis.acl_check_cmd and at <= #ARGV do
              local last, command = at + ARGV[at], ARGV[at + 1]
              if not checked[command] and not redis.acl_check_cmd(unpack(ARGV, at + 1, last)) then
                return redis.error_reply('NOPERM this user may not run ' .. command)
              end
              checked[command], at = true, last + 1
            end
            at = 5
            while at <= #ARGV do
              local last = at + ARGV[at]
              redis.call(unpack(ARGV, at + 1, last))
              at = last + 1
            end
            if commit then redis.call(unpack(commit)) end
            return others""";

    /** By TYPE and not EXISTS, so that it needs no further right. */
    private static final String HAS = "return redis.call('TYPE', KEYS[1]).ok == 'none' and 0 or 1";

    /** Lua unpacks fewer than 8,000 values, and a field takes two. */
    private static final int MAX_FIELDS = 3_900;

    private final RedisSink sink;
    private final Format.@Nullable Encoder encoder;
    private final Jedis redis;
    private String name = "";
    private String token = "";

    ScriptWriter(RedisSink sink, Format.@Nullable Encoder encoder, Jedis redis) {
        this.encoder = encoder;
        this.sink = sink;
        this.redis = redis;
    }

    @Override
    public long claim(String claimed) throws IOException {
        name = claimed;
        token = UUID.randomUUID().toString();
        List<byte[]> arguments = bytes(List.of(name, token, String.valueOf(Commits.RETENTION.toSeconds())));
        return Long.parseLong(SafeEncoder.encode((byte[]) eval(CLAIM, List.of(OwnKeys.COMMITS), arguments)));
    }

    @Override
    public List<Refusal> commit(long batch, List<Row> rows) throws IOException {
        if (name.isEmpty()) {
            throw Commits.unclaimed();
        }
        return attempt(name, batch, rows);
    }

    @Override
    public List<Refusal> write(List<Row> rows) throws IOException {
        return Commits.writeAllButRefused(rows, left -> attempt("", 0, left));
    }

    @Override
    public boolean mayHave(Row row) throws IOException {
        return eval(HAS, List.of(sink.key().of(row)), List.of()).equals(1L);
    }

    private List<Refusal> attempt(String under, long batch, List<Row> rows) throws IOException {
        List<String> keys = rows.stream().map(sink.key()::of).toList();
        List<Refusal> refusals = new ArrayList<>();
        List<byte[]> arguments = bytes(List.of(under, token, String.valueOf(batch), type()));
        for (int i = 0; i < rows.size(); i++) {
            try {
                addCommands(arguments, keys.get(i), rows.get(i));
            } catch (BadValueException e) {
                refusals.add(refusal(i, keys, BadValueException.reason(e)));
            }
        }
        if (!refusals.isEmpty()) {
            return refusals;
        }
        Set<String> distinct = new LinkedHashSet<>(keys);
        if (sink.expiryMillis() > 0) {
            distinct.forEach(
                    key -> add(arguments, "PEXPIRE", key, bytes(List.of(String.valueOf(sink.expiryMillis())))));
        }
        if (!under.isEmpty()) {
            distinct.add(OwnKeys.COMMITS);
        }
        if (!(eval(WRITE, List.copyOf(distinct), arguments) instanceof List<?> others)) {
            throw Commits.fenced("Redis at " + sink.key().server().url(), under);
        }
        return ofAnotherType(keys, others);
    }

    private List<Refusal> ofAnotherType(List<String> keys, List<?> keysAndTypes) {
        Map<String, String> types = new HashMap<>();
        for (int i = 0; i < keysAndTypes.size(); i += 2) {
            types.put(SafeEncoder.encode((byte[]) keysAndTypes.get(i)), SafeEncoder.encode((byte[])
                    keysAndTypes.get(i + 1)));
        }
        List<Refusal> refusals = new ArrayList<>();
        for (int i = 0; i < keys.size() && !types.isEmpty(); i++) {
            String type = types.get(keys.get(i));
            if (type != null) {
                refusals.add(refusal(i, keys, "the key holds a " + type + ", not a " + type()));
            }
        }
        return refusals;
    }

    private static Refusal refusal(int row, List<String> keys, String reason) {
        return new Refusal(row, "Redis refuses it for " + keys.get(row) + ": " + reason);
    }

    private String type() {
        return switch (sink.form()) {
            case HASH -> "hash";
            case STRING -> "string";
            case STREAM -> "stream";
        };
    }

    private void addCommands(List<byte[]> arguments, String key, Row row) throws BadValueException, IOException {
        if (OwnKeys.contain(key)) {
            throw new BadValueException("Isobar keeps its own data under that key");
        }
        WritableValues.check(new Row(List.of("key"), List.of(key)));
        if (encoder == null) {
            addFields(arguments, key, row);
        } else if (sink.form() == RedisSink.Form.STRING) {
            add(arguments, "SET", key, List.of(encoder.encode(row)));
        } else {
            List<byte[]> entry = bytes(List.of("*", RedisSink.MESSAGE_FIELD));
            entry.add(encoder.encode(row));
            add(arguments, "XADD", key, entry);
        }
    }

    private void addFields(List<byte[]> arguments, String key, Row row) throws BadValueException {
        if (row.values().size() > MAX_FIELDS) {
            throw new BadValueException("it has over " + MAX_FIELDS + " fields. Write it as JSON");
        }
        WritableValues.check(row);
        List<String> present = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        for (int i = 0; i < row.fields().size(); i++) {
            Object value = row.values().get(i);
            if (value == null) {
                absent.add(row.fields().get(i));
            } else {
                Collections.addAll(present, row.fields().get(i), ValueText.of(value));
            }
        }
        if (sink.form() == RedisSink.Form.HASH) {
            add(arguments, "HSET", key, bytes(present));
            add(arguments, "HDEL", key, bytes(absent));
        } else if (present.isEmpty()) {
            throw new BadValueException("a stream takes no entry without a value");
        } else {
            present.add(0, "*");
            add(arguments, "XADD", key, bytes(present));
        }
    }

    private static void add(List<byte[]> arguments, String command, String key, List<byte[]> rest) {
        if (!rest.isEmpty()) {
            arguments.addAll(bytes(List.of(String.valueOf(2 + rest.size()), command, key)));
            arguments.addAll(rest);
        }
    }

    /** In a new mutable list. */
    private static List<byte[]> bytes(List<String> texts) {
        List<byte[]> encoded = new ArrayList<>(texts.size());
        texts.forEach(text -> encoded.add(SafeEncoder.encode(text)));
        return encoded;
    }

    private Object eval(String script, List<String> keys, List<byte[]> arguments) throws IOException {
        try {
            return redis.eval(SafeEncoder.encode(script), bytes(keys), arguments);
        } catch (JedisException e) {
            String needs = "EVAL, TIME, TYPE, PEXPIRE, SET, XADD, HSET, HGET, HGETALL and HDEL on the keys "
                    + sink.key().template() + " and " + OwnKeys.COMMITS;
            throw sink.key().server().failure(e, needs);
        }
    }

    @Override
    public void close() {
        RedisServer.disconnect(redis);
    }
}
