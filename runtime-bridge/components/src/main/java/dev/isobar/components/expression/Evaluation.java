package dev.isobar.components.expression;

import dev.isobar.api.BadValueException;
import dev.isobar.api.BoundedText;
import dev.isobar.api.Row;
import dev.isobar.api.RowFunction;
import org.jspecify.annotations.Nullable;

/** Runs a compiled expression. */
public final class Evaluation {
    /** Rejects the record from inside an expression, whose own lambdas cannot throw a {@link BadValueException}. */
    public static final class RejectedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        public RejectedException(String reason) {
            super(reason, null, false, false);
        }
    }

    private Evaluation() {}

    public static <T> @Nullable T of(RowFunction<T> expression, Row row) throws Exception {
        try {
            return expression.apply(row);
        } catch (RejectedException | BoundedText.ExhaustedException e) {
            throw new BadValueException(String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            throw new BadValueException(
                    "the expression ran out of stack, as a regular expression that backtracks too much does");
        }
    }
}
