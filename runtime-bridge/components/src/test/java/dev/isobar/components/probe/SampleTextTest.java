package dev.isobar.components.probe;

import static dev.isobar.components.testing.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Bytes;
import dev.isobar.api.JsonRows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Here and not with the probe, which knows the API's classes only by name. */
class SampleTextTest {
    @Test
    void eachTypeHasItsNameAndNestedValuesAreJson() {
        List<Object> values = List.of(
                new BigDecimal("0.00000010"),
                LocalDate.of(2024, 2, 29),
                Bytes.of(new byte[] {-1}),
                row("note n", "a \"b\"\n/", 1L),
                Arrays.asList(null, 0.5, Double.NaN));

        assertThat(values).map(SampleText::type).containsExactly("decimal", "date", "bytes", "record", "list");
        assertThat(values.subList(0, 3)).map(SampleText::of).containsExactly("0.00000010", "2024-02-29", "/w==");
        assertThat(SampleText.of(values)).isEqualTo(JsonRows.text(values));
    }

    @Test
    void decimalsOfEqualValueAreOneHotKey() {
        List<Object> values = List.of(new BigDecimal("10.00"), row("price", new BigDecimal("2.50")));

        assertThat(SampleText.ofKey(values, new int[] {0, 1})).isEqualTo("10, {\"price\":2.5}");
    }

    @Test
    void aHugeListIsCutShort() {
        List<Object> huge = Collections.nCopies(1_000_000, "item");

        assertThat(SampleText.of(huge)).hasSizeLessThan(6_000).endsWith("…");
    }
}
