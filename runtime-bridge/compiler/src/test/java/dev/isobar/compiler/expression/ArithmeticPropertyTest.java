package dev.isobar.compiler.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.schema.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random formulas on random rows give what BigInteger and BigDecimal give, or are rejected just where a part overflows. */
class ArithmeticPropertyTest {
    private static final Schema SCOPE = Schema.of(
            Field.of("a", Type.LONG),
            Field.of("b", Type.LONG),
            Field.of("x", Type.DECIMAL),
            Field.of("y", Type.DECIMAL));
    private static final long[] EDGES = {
        0, 1, -1, Long.MAX_VALUE, Long.MIN_VALUE, Integer.MAX_VALUE, 1L << 32, 3037000500L
    };

    /** A formula's text, and its value worked out apart from it. That throws an ArithmeticException where there is none. */
    private record Term<T>(String text, Function<Row, T> value) {
        Term<T> with(String operator, Term<T> right, BinaryOperator<T> calculation) {
            return new Term<>(
                    "(" + text + " " + operator + " " + right.text + ")",
                    row -> calculation.apply(value.apply(row), right.value.apply(row)));
        }

        <R> Term<R> in(String form, Function<T, R> calculation) {
            return new Term<>(form.replace("_", text), value.andThen(calculation));
        }
    }

    private final Random random = new Random(15);

    @Test
    void wholeNumbersNeverWrap(@TempDir Path classes) throws Exception {
        compare(Stream.generate(() -> whole(3).in("_", BigInteger::longValueExact)), Type.LONG, classes);
    }

    @Test
    void decimalsAreExact(@TempDir Path classes) throws Exception {
        compare(Stream.generate(() -> decimal(3).in("_", ArithmeticPropertyTest::inRange)), Type.DECIMAL, classes);
    }

    private <T> void compare(Stream<Term<T>> source, Type type, Path classes) throws Exception {
        List<Term<T>> terms = source.limit(100).toList();
        List<Expression> expressions = terms.stream()
                .map(term -> new Expression(term.text, SCOPE, type))
                .toList();
        int rejected = 0;
        try (CompiledFormulas formulas = new CompiledFormulas(expressions, classes)) {
            for (int n = 0; n < 3_000; n++) {
                Row row = new Row(SCOPE.names(), List.of(anyLong(), anyLong(), anyDecimal(), anyDecimal()));
                Expression expression = expressions.get(n % terms.size());
                T expected;
                try {
                    expected = terms.get(n % terms.size()).value.apply(row);
                } catch (ArithmeticException e) {
                    rejected++;
                    assertThatThrownBy(() -> formulas.value(expression, row), "%s on %s", expression.text(), row)
                            .isInstanceOf(BadValueException.class);
                    continue;
                }
                assertThat(formulas.value(expression, row))
                        .as("%s on %s", expression.text(), row)
                        .isEqualTo(expected);
            }
        }
        assertThat(rejected).as("both outcomes are common").isBetween(100, 2_000);
    }

    /** The left of each operator has a field in it, so that the arithmetic is in longs, and at run time. */
    private Term<BigInteger> whole(int depth) {
        if (depth == 0) {
            String name = random.nextBoolean() ? "a" : "b";
            return new Term<>(name, row -> BigInteger.valueOf(row.get(name, Long.class)));
        }
        Term<BigInteger> left = whole(random.nextInt(depth));
        Term<BigInteger> right = random.nextInt(3) == 0 ? constant() : whole(depth - 1);
        Term<BigInteger> term = switch (random.nextInt(8)) {
            case 0 -> left.with("+", right, BigInteger::add);
            case 1 -> left.with("-", right, BigInteger::subtract);
            case 2 -> left.with("*", right, BigInteger::multiply);
            case 3 -> left.with("/", right, BigInteger::divide);
            case 4 -> left.with("%", right, BigInteger::remainder);
            case 5 -> left.in("(-_)", BigInteger::negate);
            case 6 -> left.in("Math.abs(_)", BigInteger::abs);
            default -> left.in("((long) (int) _)", value -> BigInteger.valueOf(value.intValueExact()));
        };
        return term.in("_", value -> BigInteger.valueOf(value.longValueExact()));
    }

    private Term<BigInteger> constant() {
        return Stream.generate(() -> BigInteger.valueOf(random.nextInt(-10_000, 10_000)))
                .limit(random.nextInt(1, 5))
                .map(factor -> new Term<>("(" + factor + ")", row -> factor))
                .reduce((product, factor) -> product.with("*", factor, BigInteger::multiply))
                .orElseThrow();
    }

    private Term<BigDecimal> decimal(int depth) {
        if (depth == 0) {
            String name = random.nextBoolean() ? "x" : "y";
            return new Term<>(name, row -> row.get(name, BigDecimal.class));
        }
        Term<BigDecimal> one = decimal(depth - 1);
        BigDecimal literal = BigDecimal.valueOf(random.nextInt(-999, 999), random.nextInt(4));
        Term<BigDecimal> other = switch (random.nextInt(3)) {
            case 0 -> new Term<>(literal.toPlainString(), row -> literal);
            case 1 -> whole(0).in("_", BigDecimal::new);
            default -> decimal(depth - 1);
        };
        Term<BigDecimal> left = random.nextBoolean() ? one : other;
        Term<BigDecimal> right = left.equals(one) ? other : one;
        return switch (random.nextInt(7)) {
            case 0 -> left.with("+", right, BigDecimal::add);
            case 1 -> left.with("-", right, BigDecimal::subtract);
            case 2 -> left.with("*", right, BigDecimal::multiply);
            case 3 -> left.with("/", right, ArithmeticPropertyTest::quotient);
            case 4 -> left.with("%", right, BigDecimal::remainder);
            case 5 -> one.in("(-_)", BigDecimal::negate);
            default ->
                new Term<>(
                        "(%1$s < %2$s ? %1$s : %2$s)".formatted(left.text, right.text),
                        row -> right.value.apply(row).min(left.value.apply(row)));
        };
    }

    private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        BigDecimal quotient;
        try {
            quotient = dividend.divide(divisor);
        } catch (ArithmeticException endless) {
            quotient = dividend.divide(divisor, MathContext.DECIMAL128);
        }
        return quotient.setScale(Math.max(0, quotient.scale()));
    }

    private static BigDecimal inRange(BigDecimal value) {
        if (value.scale() > 100 || value.precision() - value.scale() > 100) {
            throw new ArithmeticException("out of range");
        }
        return value.setScale(Math.max(0, value.scale()));
    }

    private long anyLong() {
        return random.nextInt(3) == 0 ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> random.nextInt(64);
    }

    private BigDecimal anyDecimal() {
        return BigDecimal.valueOf(anyLong(), random.nextInt(7));
    }
}
