package dev.isobar.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalsTest {
    @ParameterizedTest
    @CsvSource({"12.50, 12.50, 12.5", "1E+3, 1000, 1000", "100.0, 100.0, 100", "-0.00, 0.00, 0", "0.010, 0.010, 0.01"})
    void aValueKeepsItsScaleAndAKeyHasOneSpelling(BigDecimal value, BigDecimal checked, BigDecimal canonical)
            throws BadValueException {
        assertThat(Decimals.checked(value)).isEqualTo(checked);
        assertThat(Decimals.canonical(value)).isEqualTo(canonical);
    }

    @Test
    void aHundredDigitsFitOnEachSide() throws BadValueException {
        BigDecimal widest = new BigDecimal("9".repeat(100) + "." + "9".repeat(100));

        assertThat(Decimals.checked(widest)).isEqualTo(widest);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e100", "1e-101", "1e999999999", "-1e2147483647", "1e-999999999"})
    void moreAreRefusedWithoutBeingSpelledOut(BigDecimal value) {
        assertThatThrownBy(() -> Decimals.checked(value))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining("100 digits");
    }
}
