package dev.isobar.components.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The quick ways to read what is usual give what the general ways give. */
class ShortCutsTest {
    private static final List<String> VALUES = List.of(
            "1",
            "2",
            "3",
            "\"4\"",
            "\"x\"",
            "null",
            "true",
            "[1]",
            "[{\"b\":1,\"b\":2}]",
            "{\"b\":5}",
            "\"{\\\"b\\\":6}\"",
            "\"\\u0037\"",
            "1e",
            "1,\"a\":2",
            "1}{");

    private static FieldReader wanted() {
        return new FieldReader(
                List.of(Field.of("a", "long?"), Field.of("c", "string?"), Field.of("ab", "long?")), Map.of());
    }

    private static Object outcome(Callable<?> reading) {
        try {
            return reading.call();
        } catch (Exception e) {
            return e.toString();
        }
    }

    @Property(seed = "8", tries = 30)
    void messagesWithTheUsualKeys(@ForAll long seed) {
        Random random = new Random(seed);
        FieldReader learning = wanted();
        for (int i = 0; i < 100; i++) {
            List<String> keys = random.nextInt(6) > 0
                    ? List.of("a", "C")
                    : List.of("C", "a", "ab").subList(0, random.nextInt(4));
            String json = keys.stream()
                    .map(key ->
                            "\"" + key + "\": " + VALUES.get(random.nextInt(random.nextBoolean() ? 3 : VALUES.size())))
                    .collect(joining(",", "{", "}"));

            assertThat(outcome(() -> learning.inJson(json)))
                    .as(json)
                    .isEqualTo(outcome(() -> wanted().in(Message.ofJson(json))));
        }
    }
}
