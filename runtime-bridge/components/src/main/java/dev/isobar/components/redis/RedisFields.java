package dev.isobar.components.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.ValueText;
import dev.isobar.components.format.Message;
import dev.isobar.components.format.TextDecoder;
import dev.isobar.components.format.Titles;
import dev.isobar.components.format.WantedFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a hash or of a stream's entry, as bytes. Jedis's own strings would replace bytes that are not UTF-8. */
final class RedisFields {
    private final Map<String, byte[]> values = new LinkedHashMap<>();

    RedisFields(Map<byte[], byte[]> hash) {
        hash.forEach(this::put);
    }

    /** From a reply that has each name followed by its value. */
    RedisFields(List<?> namesAndValues) {
        for (int i = 0; i < namesAndValues.size(); i += 2) {
            put((byte[]) namesAndValues.get(i), (byte[]) namesAndValues.get(i + 1));
        }
    }

    private void put(byte[] name, byte[] value) {
        values.put(new String(name, UTF_8), value);
    }

    Optional<byte[]> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    /** A value that is not UTF-8 does no harm unless it is wanted. */
    List<@Nullable Object> read(WantedFields wanted) throws BadValueException {
        Map<String, String> texts = new LinkedHashMap<>();
        List<String> binary = new ArrayList<>();
        values.forEach((name, value) -> {
            try {
                texts.put(name, TextDecoder.utf8(value));
            } catch (BadValueException e) {
                binary.add(name);
            }
        });
        for (String title : binary.isEmpty() ? List.<String>of() : wanted.titles()) {
            if (!texts.containsKey(title) && !new Titles(binary).matches(title).isEmpty()) {
                throw new BadValueException(title + ": it is not UTF-8 text");
            }
        }
        return wanted.in(Message.ofTexts(texts));
    }

    /** For a dead letter. */
    String json() {
        return JsonRows.text(texts());
    }

    /** A value that is not UTF-8 is in Base64. */
    Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((name, value) -> texts.put(name, ValueText.ofMessage(value)));
        return texts;
    }
}
