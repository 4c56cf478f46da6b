package dev.isobar.engine.own;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputsTest {
    private static Outputs of(String type) {
        return new Outputs().stream("default", List.of("x"), Type.of(type));
    }

    @Test
    void aClassMayEmitAMapOrARowInAnyOrderForARecord() {
        Outputs outputs = of("list<record<n: long, price: decimal?, raw: bytes?>>");
        List<String> names = List.of("n", "price", "raw");
        List<?> emitted = List.of(
                Map.of("n", 1, "raw", new byte[] {7}),
                new Row(List.of("price", "n"), List.of(new BigDecimal("1E+2"), 2L)));

        assertThat(outputs.checked("default", List.of(emitted)))
                .containsExactly(List.of(
                        new Row(names, Arrays.asList(1L, null, Bytes.of(new byte[] {7}))),
                        new Row(names, Arrays.asList(2L, new BigDecimal("100"), null))));
        assertThatThrownBy(() -> outputs.checked("default", List.of(List.of(Map.of("n", 1, "price", 0.5)))))
                .hasMessage("The class emitted a Double for the field x[0].price, which takes a BigDecimal");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal               | 0.1          | the floating-point number 0.1 for the field x, which is a decimal
            decimal               | "NaN"        | "NaN" for the field x, which takes a decimal
            decimal               | "1e999999"   | x: a decimal can have 100 digits
            date                  | "2023-02-29" | "2023-02-29" for the field x, which takes a date
            bytes                 | "a b"        | which takes Base64
            list<long>            | [1, null]    | no value for the field x[1], which is not optional
            list<long>            | [1.5]        | a Double for the field x[0], which takes a long
            list<long>            | "1"          | a String for the field x, which takes a list<long>
            record<a: long?>      | {"b": 1}     | the member b for the field x, which has the members [a]
            record<a: list<date>> | {}           | no value for the field x.a
            """)
    void whatAScriptEmitsIsRefusedWhereItDoesNotFit(String type, String json, String message) {
        assertThatThrownBy(() -> of(type).fromJson("default", List.of(JSONValue.parse(json))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
