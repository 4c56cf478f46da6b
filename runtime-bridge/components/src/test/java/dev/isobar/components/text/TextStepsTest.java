package dev.isobar.components.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.components.format.CsvFormat;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.format.WantedFields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextStepsTest {
    private static final TextField TEXT = new TextField("text", List.of("id"));

    private static List<List<Object>> apply(Step step, Object text) throws Exception {
        List<List<Object>> out = new ArrayList<>();
        step.open(Task.alone("run"));
        step.apply(new Row(List.of("text", "id"), Arrays.asList(text, 7L)), (stream, values) -> out.add(values));
        return out;
    }

    private static List<Object> parts(Split.Cutter cutter, String text) throws Exception {
        return apply(new Split(TEXT, "part", cutter), text).stream()
                .map(values -> values.get(1))
                .toList();
    }

    @Test
    void jsonGivesTypedFieldsFromAnyDepth() throws Exception {
        Step parse = new Parse(
                TEXT,
                JsonFormat.of(Field.of("who", "string"), Field.of("n", "long"), Field.of("at", "timestamp?"))
                        .from("who", "user.name"));

        assertThat(parse.fields()).containsExactly("id", "who", "n", "at");
        assertThat(apply(parse, "{\"n\": 3, \"user\": {\"name\": \"Åsa\"}}"))
                .containsExactly(Arrays.asList(7L, "Åsa", 3L, null));
        assertThatThrownBy(() -> apply(parse, "{\"n\": 3")).hasMessageContaining("not valid JSON");
        assertThatThrownBy(() -> apply(parse, "{\"n\": 3}")).hasMessageStartingWith("who: there is no value");
    }

    @Test
    void bytesAreParsedInAnyFormat() throws Exception {
        Step parse = new Parse(TEXT, CsvFormat.of(';', Field.of("who", "string"), Field.of("n", "long")));

        assertThat(apply(parse, Bytes.of("Åsa;3".getBytes(UTF_8)))).containsExactly(List.of(7L, "Åsa", 3L));
        assertThatThrownBy(() -> apply(parse, Bytes.of(new byte[] {-1}))).hasMessage("it is not UTF-8 text");
        assertThatThrownBy(() -> apply(parse, null)).hasMessage("text: there is no value");
    }

    @Test
    void groupsBecomeTypedFields() throws Exception {
        WantedFields wanted = new WantedFields().field("at", Type.TIMESTAMP).optionalField("bytes", Type.LONG);
        Regex regex = Regex.of("\\[(.*)] (\\S+)");

        assertThat(apply(new Extract(TEXT, regex, wanted, false), "x [10/Oct/2000:13:55:36 -0700] -"))
                .containsExactly(Arrays.asList(7L, Instant.parse("2000-10-10T20:55:36Z"), null));
        assertThat(apply(new Extract(TEXT, regex, wanted, true), "other")).isEmpty();
        assertThatThrownBy(() -> apply(new Extract(TEXT, regex, wanted, false), "other"))
                .hasMessage("text: the text does not match the regular expression");
    }

    @Test
    void anExpressionThatBacktracksWithoutEndIsGivenUp() {
        assertThatThrownBy(() -> parts(Split.matches(Regex.of("(.*a){25}b")), "a".repeat(60)))
                .satisfies(failure -> assertThat(BadValueException.reason(failure))
                        .isEqualTo("the regular expression backtracks too much on this text"));
    }

    @Test
    void aTextIsSplitInEachWay() throws Exception {
        assertThat(parts(Split.between(Regex.of("\\s+")), " to be  or")).containsExactly("to", "be", "or");
        assertThat(parts(Split.between(Regex.of("(?=b)")), "abb")).containsExactly("a", "b", "b");
        assertThat(parts(Split.matches(Regex.of("#(\\w+)")), "#größe and #2")).containsExactly("größe", "2");
        assertThat(parts(Split.jsonArray(), "[\"a\", 1.50, null, {\"b\": [2]}]"))
                .containsExactly("a", "1.50", "{\"b\": [2]}");
        assertThat(parts(Split.jsonArray(), null)).isEmpty();
    }

    @Test
    void aTextThatCannotBeSplitIsRejected() {
        assertThatThrownBy(() -> parts(Split.jsonArray(), "[1, ")).hasMessageContaining("not valid JSON");
        assertThatThrownBy(() -> parts(Split.jsonArray(), "[1] 2")).hasMessageContaining("goes on after");
        assertThatThrownBy(() -> parts(Split.between(Regex.of(",")), "x,".repeat(Split.MAX_PARTS + 1)))
                .hasMessage("text: the text has more than 10000 parts");
    }
}
