package dev.isobar.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TypeTest {
    @ParameterizedTest
    @EnumSource(Type.Scalar.class)
    void aScalarIsReadFromItsSpelling(Type scalar) {
        assertThat(Type.of(scalar.toString())).isSameAs(scalar);
    }

    @Test
    void aNestedTypeIsReadWithAnySpacingAndWrittenInOne() {
        Type type = Type.of(" list <\n record<größe:decimal , list : list<date ?>? >?> ");

        assertThat(type)
                .isEqualTo(new Type.ListOf(
                        new Type.RecordOf(List.of(
                                Field.of("größe", Type.DECIMAL),
                                new Field("list", new Type.ListOf(Type.DATE, true), true))),
                        true))
                .hasToString("list<record<größe: decimal, list: list<date?>?>?>");
        assertThat(Type.Kind.values())
                .filteredOn(type::contains)
                .containsExactly(Type.Kind.DECIMAL, Type.Kind.DATE, Type.Kind.LIST, Type.Kind.RECORD);
    }

    @Test
    void aFieldsLabelSaysWhetherItIsOptional() {
        assertThat(Field.of("n", "list<long>?")).isEqualTo(new Field("n", new Type.ListOf(Type.LONG, false), true));
        assertThat(Field.of("n", "bytes")).isEqualTo(Field.of("n", Type.BYTES));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            money                    | "money" is not a type. The types are string, long
            ''                       | "" is not a type
            list                     | needs a < after "list"
            list<long                | needs a > after "list<long"
            list<long, long>         | needs a > after "list<long"
            long?                    | should end after "long"
            list<long>>              | should end after "list<long>"
            record<>                 | "" cannot be the name
            record<a>                | needs a : after "record<a"
            record<class: long>      | "class" cannot be the name
            record<a: long, a: date> | lists the field a twice
            """)
    void aMistakeIsNamedWithItsPlace(String spelling, String message) {
        assertThatThrownBy(() -> Type.of(spelling))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void nestingStopsAtItsLimit() {
        String deepest = "list<".repeat(Type.MAX_DEPTH) + "long" + ">".repeat(Type.MAX_DEPTH);

        assertThat(Type.of(deepest)).hasToString(deepest);
        assertThatThrownBy(() -> Type.of("record<a: " + deepest + ">")).hasMessageContaining("more than 16 deep");
        assertThatThrownBy(() -> Type.of("list<".repeat(1_000_000))).hasMessageContaining("more than 16 deep");
    }
}
