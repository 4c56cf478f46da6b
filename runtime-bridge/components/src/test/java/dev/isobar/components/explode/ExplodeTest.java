package dev.isobar.components.explode;

import static dev.isobar.components.testing.Given.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplodeTest {
    private static List<Row> apply(Step step, List<?> items) throws Exception {
        List<Row> out = new ArrayList<>();
        step.apply(row("items id", items, 7L), (stream, values) -> out.add(new Row(step.fields(), values)));
        return out;
    }

    private static Explode explode() {
        return new Explode("items", List.of("id"));
    }

    @Test
    void eachItemGivesARowInTheListsOrder() throws Exception {
        List<Row> items = Arrays.asList(row("id qty", "a", 2L), null, row("id qty", "b", null));
        String fields = "id item_id item_qty place";

        assertThat(apply(explode().members("item_", List.of("id", "qty")).index("place"), items))
                .containsExactly(
                        row(fields, 7L, "a", 2L, 0L), row(fields, 7L, null, null, 1L), row(fields, 7L, "b", null, 2L));
        assertThat(apply(explode().item("tag"), List.of("x", "x")))
                .containsExactly(row("id tag", 7L, "x"), row("id tag", 7L, "x"));
    }

    @Test
    void anEmptyOrMissingListGivesNothingUnlessItIsKept() throws Exception {
        for (List<?> none : Arrays.asList(List.of(), null)) {
            assertThat(apply(explode().item("tag"), none)).isEmpty();
            assertThat(apply(explode().item("tag").index("place").keepingEmpty(), none))
                    .containsExactly(row("id tag place", 7L, null, null));
        }
    }

    @Test
    void aListPastTheLimitIsRejected() throws Exception {
        assertThat(apply(explode().item("n"), Collections.nCopies(10_000, 1L))).hasSize(10_000);
        assertThatThrownBy(() -> apply(explode().item("n"), Collections.nCopies(10_001, 1L)))
                .hasMessage("items: the list has more than 10000 items");
    }
}
