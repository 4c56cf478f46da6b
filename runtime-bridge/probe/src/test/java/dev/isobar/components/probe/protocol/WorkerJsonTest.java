package dev.isobar.components.probe.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerJsonTest {
    private final Random random = new Random(7);

    private String anyText() {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(8); i > 0; i--) {
            text.append((char) random.nextInt(random.nextBoolean() ? 0xB0 : 0x2200));
        }
        return text.toString();
    }

    private Object anyValue(int depth) {
        return switch (random.nextInt(depth < 3 ? 7 : 5)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 -> random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
            case 4 -> anyText();
            case 5 -> {
                List<Object> items = new ArrayList<>();
                random.ints(random.nextInt(4)).forEach(any -> items.add(anyValue(depth + 1)));
                yield items;
            }
            default -> {
                Map<String, Object> members = new LinkedHashMap<>();
                random.ints(random.nextInt(4)).forEach(any -> members.put(anyText(), anyValue(depth + 1)));
                yield members;
            }
        };
    }

    @Test
    void writesWhatStormsLibraryWritesAndReadsItBack() {
        for (int i = 0; i < 2_000; i++) {
            Object value = anyValue(0);
            String text = WorkerJson.write(value);

            assertThat(text).isEqualTo(JSONValue.toJSONString(value));
            assertThat(WorkerJson.read(" " + text + "\n")).isEqualTo(value);
        }
    }

    @Test
    void writesNullForANumberThatJsonLacks() {
        assertThat(WorkerJson.write(List.of(Double.NaN, Double.POSITIVE_INFINITY)))
                .isEqualTo("[null,null]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "{", "{\"a\"}", "{a:1}", "[1,]", "[1 2]", "\"open", "\"\\x\"", "\"\\u12\"", "01", "1.", "{}x"
            })
    void refusesWhatIsNotJson(String text) {
        assertThatThrownBy(() -> WorkerJson.read(text)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> WorkerJson.read("[".repeat(1_000_000))).hasMessageContaining("nested");
    }
}
