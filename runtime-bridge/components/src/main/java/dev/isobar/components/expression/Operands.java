package dev.isobar.components.expression;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.components.expression.Evaluation.RejectedException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads, compares and spells an expression's decimals, lists and records. */
public final class Operands {
    private Operands() {}

    /** The value of an optional field or member, where the expression cannot go on without one. */
    public static <T> T present(@Nullable T value, String name) {
        if (value == null) {
            throw new RejectedException(BadValueException.noValue(name));
        }
        return value;
    }

    /** A list field's items. They are a copy, since other cards share the tuple's list, and an expression might sort it. */
    @SuppressWarnings("unchecked") // The drawing gives the items' type.
    public static <T> @Nullable List<T> items(@Nullable List<?> list) {
        return list == null ? null : new ArrayList<>((List<T>) list);
    }

    /** As {@link Objects#equals}, but at any depth 1.0 equals 1.00, and boxed numbers are compared as {@code ==} compares them unboxed. */
    public static boolean equal(@Nullable Object one, @Nullable Object other) {
        if (one instanceof BigDecimal left && other instanceof BigDecimal right) {
            return left.compareTo(right) == 0;
        }
        if (one instanceof Number left && other instanceof Number right && isBox(left) && isBox(right)) {
            return (isFloating(left) || isFloating(right))
                    ? left.doubleValue() == right.doubleValue() || left.equals(right)
                    : left.longValue() == right.longValue();
        }
        if (one instanceof List<?> left && other instanceof List<?> right) {
            return left.size() == right.size()
                    && IntStream.range(0, left.size()).allMatch(i -> equal(left.get(i), right.get(i)));
        }
        if (one instanceof Row left && other instanceof Row right) {
            return left.fields().equals(right.fields()) && equal(left.values(), right.values());
        }
        return Objects.equals(one, other);
    }

    private static boolean isBox(Number number) {
        return isFloating(number)
                || number instanceof Long
                || number instanceof Integer
                || number instanceof Short
                || number instanceof Byte;
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    public static int indexOf(List<?> items, @Nullable Object wanted) {
        return IntStream.range(0, items.size())
                .filter(i -> equal(items.get(i), wanted))
                .findFirst()
                .orElse(-1);
    }

    public static int lastIndexOf(List<?> items, @Nullable Object wanted) {
        return IntStream.range(0, items.size())
                .filter(i -> equal(items.get(i), wanted))
                .max()
                .orElse(-1);
    }

    public static boolean contains(Collection<?> items, @Nullable Object wanted) {
        return items.stream().anyMatch(item -> equal(item, wanted));
    }

    /** A decimal with no exponent, and a list or a record as JSON. */
    public static String text(@Nullable Object value) {
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : JsonRows.text(value);
    }
}
