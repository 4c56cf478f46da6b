package dev.isobar.components.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTypeTest {
    private static final ColumnType MYSQL_JSON = new ColumnType.Json(true);

    @Test
    void aMillionDigitsAreNotParsed() throws Exception {
        String digits = "7".repeat(1_000_000);

        assertThatThrownBy(() -> ColumnType.Whole.LONG.parameter(digits))
                .isInstanceOf(BadValueException.class)
                .hasMessageEndingWith("is too long for a number");
        assertThat(new ColumnType.Dynamic(true, Type.STRING).parameter(digits + "x"))
                .isEqualTo(digits + "x");
    }

    @Test
    void jsonOfDoublesTakesTheNumbersThatADoubleHolds() throws Exception {
        String json = "[1.10, 2e23, -1e300, 9007199254740993]";

        assertThat(MYSQL_JSON.parameter(json)).isEqualTo(json);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.12345678901234567890", "1e999999999", "1e-999999999"})
    void jsonOfDoublesRejectsAnyOtherNumberAsItIsWritten(String number) {
        assertThatThrownBy(() -> MYSQL_JSON.parameter("[" + number + "]"))
                .isInstanceOf(ColumnType.Inexact.class)
                .hasMessageStartingWith('"' + number + "\" would be rounded to ");
    }
}
