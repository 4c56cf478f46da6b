package dev.isobar.components.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComputeTest {
    private static List<Object> apply(Compute compute) throws BadValueException {
        List<Object> out = new ArrayList<>();
        compute.apply(new Row(List.of("b", "a"), List.of(2L, 1L)), (stream, values) -> out.addAll(values));
        return out;
    }

    @Test
    void aFormulaSeesThoseAboveItAndReplacesItsNamesake() throws BadValueException {
        Compute compute = new Compute(List.of("a", "b"))
                .field("sum", row -> row.get("a", Long.class) + row.get("b", Long.class))
                .field("a", row -> "sum " + row.get("sum"))
                .optionalField("none", row -> null);
        assertThat(compute.fields()).containsExactly("a", "b", "sum", "none");
        assertThat(apply(compute)).containsExactly("sum 3", 2L, 3L, null);
    }

    @Test
    void aValueThatTheFieldCannotHoldIsRejectedByName() {
        assertThatThrownBy(() -> apply(new Compute(List.of()).field("x", row -> null)))
                .hasMessageStartingWith("x: the expression gave null");
        assertThatThrownBy(() -> apply(new Compute(List.of()).field("x", row -> Double.NaN)))
                .hasMessageStartingWith("x: the expression gave NaN");
    }
}
