package dev.isobar.components.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fast path for objects of a known shape gives what the general parser gives, and refuses what that refuses. */
class SameKeysTest {
    private static final List<Field> FIELDS = List.of(
            Field.of("text", "string?"),
            Field.of("a_b", "string?"),
            Field.of("n", "decimal?"),
            Field.of("none", "long?"));
    private static final List<String> VALUES = List.of(
            "\"plain\"",
            "\"why? 名前 \u0122\u015c\u0100 ÿ\"",
            "\"\"",
            "\"größe \uD83D\uDE00\"",
            "\"half \uD83D\"",
            "\"a\\n\\\"\\\\\\/\\u00e9\\t\"",
            "\"\\ud83d\"",
            "\"{\\\"b\\\": 1}\"",
            "\"\\u007b\\\"b\\\":2}\"",
            "\"[x]\"",
            "\"12.50\"",
            "0",
            "-0",
            "-123456789012345678",
            "9223372036854775808",
            "\"2024-02-29T23:59:59.019Z\"",
            "\"1969-01-31T19:09:00Z\"",
            "12.50",
            "1e3",
            "-1.5E-2",
            "true",
            "false",
            "null",
            "{\"b\": \"inner\"}",
            "[1]",
            "\"" + "long ".repeat(300) + "\"");
    private static final String MARKS = "{}[]\",:\\ \n\t\0\1-+.0e19tunl/x?\u0122\u00a2\uFEFF";

    private static String object(String text, String a, String n, String space) {
        return "{_\"text\"_:_%s_,_\"a\":%s,\"n\":_%s_}_".replace("_", space).formatted(text, a, n);
    }

    private static Object outcome(FieldReader reader, String json) {
        try {
            return new ArrayList<>(reader.inJson(json));
        } catch (BadValueException e) {
            return e.getMessage();
        }
    }

    private static FieldReader thatKnowsTheShape(List<Field> fields) throws BadValueException {
        FieldReader reader = new FieldReader(fields, Map.of());
        for (int i = 0; i < 2; i++) {
            assertThat(reader.inJson(object("\"x\"", "1", "null", ""))).startsWith("x");
        }
        return reader;
    }

    @Property(seed = "3", tries = 8_000)
    void anyTextIsReadAsByTheGeneralParser(@ForAll long seed) throws BadValueException {
        Random random = new Random(seed);
        Supplier<String> value = () -> VALUES.get(random.nextInt(VALUES.size()));
        StringBuilder json = new StringBuilder(object(
                value.get(),
                value.get(),
                value.get(),
                List.of("", " ", "\r\n\t").get(random.nextInt(3))));
        for (int edits = random.nextInt(3); edits > 0 && !json.isEmpty(); edits--) {
            int at = random.nextInt(json.length());
            String mark = String.valueOf(MARKS.charAt(random.nextInt(MARKS.length())));
            switch (random.nextInt(4)) {
                case 0 -> json.insert(at, mark);
                case 1 -> json.replace(at, at + 1, mark);
                case 2 -> json.deleteCharAt(at);
                default -> json.setLength(at);
            }
        }

        List<Field> fields = new ArrayList<>(FIELDS);
        fields.set(
                2,
                Field.of(
                        "n",
                        List.of("decimal?", "long?", "timestamp?", "string?", "double?")
                                .get(random.nextInt(5))));
        assertThat(outcome(thatKnowsTheShape(fields), json.toString()))
                .as(json.toString())
                .isEqualTo(outcome(new FieldReader(fields, Map.of()), json.toString()));
    }

    @ParameterizedTest
    @CsvSource({"名, 値", "?, 値", "値, ?", "größe, grüße", "sixteen_letters_a, sixteen_letters_b", "six_ab, six_ac"})
    void aKeyIsNotTakenForOneThatIsAlike(String known, String other) throws BadValueException {
        FieldReader reader = new FieldReader(List.of(Field.of("n", "long?")), Map.of("n", known));
        for (int i = 0; i < 2; i++) {
            assertThat(reader.inJson("{\"" + known + "\":1}")).containsExactly(1L);
        }

        assertThat(reader.inJson("{\"" + known + "\":2}"))
                .isInstanceOf(LazyValues.class)
                .containsExactly(2L);
        assertThat(reader.inJson("{\"" + other + "\":3}")).isNotInstanceOf(LazyValues.class);
    }

    @Test
    void itsListCanBeChangedLikeAnyOther() throws BadValueException {
        List<Object> values = thatKnowsTheShape(FIELDS).inJson(object("\"plain\"", "1", "2", ""));
        List<Object> expected = new ArrayList<>(Arrays.asList("plain", null, new BigDecimal(2), null));

        assertThat(values).isInstanceOf(LazyValues.class);
        for (List<Object> list : List.of(values, expected)) {
            list.add(0, null);
            list.add("last");
            list.remove(2);
        }
        assertThat(values).isEqualTo(expected);
    }
}
