package dev.isobar.compiler.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
    private static final Schema SCOPE = Schema.of(
            Field.of("delay", Type.LONG),
            Field.of("origin", Type.STRING),
            Field.of("late", Type.BOOLEAN),
            new Field("a", Type.LONG, true),
            new Field("b", Type.LONG, true));

    private static ExpressionResult judge(String text, Type result) {
        Expression expression = new Expression(text, SCOPE, result);
        return new Expressions().check(List.of(expression)).get(expression);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            delay == 15 && a == 3 && b != null # delay == 15 && a == 3 && b != null
            origin == "S" + "FO" # Objects.equals(origin, "S" + "FO")
            a != b // boxed # !Objects.equals(a, b)
            (origin == "A" ? a : b) == a # Objects.equals(Objects.equals(origin, "A") ? a : b, a)
            List.of("A").stream().anyMatch(x -> x==origin) # List.of("A").stream().anyMatch(x -> Objects.equals(x, origin))
            """)
    void objectsAreComparedByValue(String written, String generated) {
        assertThat(judge(written, Type.BOOLEAN))
                .isInstanceOfSatisfying(
                        ExpressionResult.Valid.class,
                        sound -> assertThat(sound.java().text()).isEqualTo(generated));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            dely > 15 # variable dely. The fields are delay, origin
            delay + 1 # long cannot be converted to boolean
            origin == 'SFO' # double quotes
            a.equals(3) # never true between Long and Integer
            late = true # To compare, use ==
            true) || (false # not one expression
            true); } static { System.exit(1); } static boolean x() { return (true # not one expression
            org.apache.storm.Config.class != null # does not exist
            """)
    void aFaultIsNamed(String written, String message) {
        assertThat(judge(written, Type.BOOLEAN))
                .isInstanceOfSatisfying(
                        ExpressionResult.Invalid.class,
                        faulty -> assertThat(faulty.message()).contains(message));
    }

    @Test
    void theValueIsWidenedAndWhatItUsesIsListed() {
        assertThat(judge("Duration.ofMinutes(delay).toHoursPart()", Type.DOUBLE))
                .isEqualTo(new ExpressionResult.Valid(
                        ResolvedText.of("(double) (Duration.ofMinutes(delay).toHoursPart())"),
                        List.of(Field.of("delay", Type.LONG)),
                        Set.of("java.time.Duration")));
    }

    /** Each line has a form that is nested in itself at the @, what is innermost, and a depth that compiles. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', textBlock = """
            Objects.requireNonNull(late ? @ : origin) # origin # 4
            1 + (late ? @ : 0) # delay # 4
            @.map(x -> Map.entry(x, List.of(x))) # Optional.of(origin) # 3
            Map.of(origin, @) # origin # 8
            """)
    void whatWouldKeepJavacBusyForEverIsRefused(String form, String innermost, int harmless) {
        List<String> nested = Stream.iterate(innermost, inner -> form.replace("@", inner))
                .limit(41)
                .toList();

        assertThat(judge(nested.get(harmless), Type.OBJECT)).isInstanceOf(ExpressionResult.Valid.class);
        assertThat(judge(nested.get(40), Type.OBJECT))
                .isInstanceOfSatisfying(
                        ExpressionResult.Invalid.class,
                        refused ->
                                assertThat(refused.message()).endsWith("Compute the inner part as a field of its own"));
    }

    @Test
    void aFieldCanHaveTheNameOfAClassThatTheJavaNeeds() {
        Schema scope = Schema.of(Field.of("Math", Type.LONG), Field.of("BigDecimal", Type.DECIMAL));
        Expression expression = new Expression("BigDecimal * (Math + 1)", scope, Type.DECIMAL);

        assertThat(new Expressions().check(List.of(expression)).get(expression))
                .isInstanceOfSatisfying(
                        ExpressionResult.Valid.class,
                        valid -> assertThat(valid.java().text())
                                .isEqualTo(
                                        "BigDecimal.multiply(java.math.BigDecimal.valueOf(java.lang.Math.addExact(Math, 1)))"));
    }

    @Test
    void longChainsAreNotTakenForNesting() {
        assertThat(judge("String.valueOf(" + "delay == 1 ? origin : ".repeat(150) + "origin)", Type.STRING))
                .isInstanceOf(ExpressionResult.Valid.class);
        assertThat(judge("(late ? 0.1 : delay) + ".repeat(190) + "1", Type.DECIMAL))
                .isInstanceOf(ExpressionResult.Valid.class);
    }

    @Test
    void oneFaultHidesNoOther() {
        List<Expression> all = Stream.of(
                        "delay >",
                        "nope",
                        "late",
                        "(".repeat(4_000) + "late" + ")".repeat(4_000),
                        "!".repeat(300) + "late")
                .map(text -> new Expression(text, SCOPE, Type.BOOLEAN))
                .toList();
        Map<Expression, ExpressionResult> results = new Expressions().check(all);
        assertThat(all.stream().map(expression -> results.get(expression) instanceof ExpressionResult.Valid))
                .containsExactly(false, false, true, false, false);
    }
}
