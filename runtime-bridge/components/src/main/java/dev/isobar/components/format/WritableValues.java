package dev.isobar.components.format;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.ValueText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the values that would not read back as themselves once they are written as text. */
public final class WritableValues {
    private WritableValues() {}

    /** Throws with the path of the first such value. */
    public static void check(Row row) throws BadValueException {
        String fault = faultIn(row);
        if (fault != null) {
            throw new BadValueException(fault.substring(1));
        }
    }

    /** The rest of the path and the reason, such as {@code [2].price: ...}, or null for a sound value. */
    private static @Nullable String faultIn(@Nullable Object value) {
        if (value instanceof String text) {
            return ValueText.loneSurrogateIn(text, 0) < 0
                    ? null
                    : ": the text has half of a character, as if it had been cut, and UTF-8 cannot hold that";
        }
        if (value instanceof Double number) {
            return Double.isFinite(number) ? null : ": " + number + " cannot be written in digits";
        }
        List<?> parts = value instanceof Row row ? row.values() : value instanceof List<?> items ? items : List.of();
        for (int i = 0; i < parts.size(); i++) {
            String fault = faultIn(parts.get(i));
            if (fault != null) {
                return (value instanceof Row row ? "." + row.fields().get(i) : "[" + i + "]") + fault;
            }
        }
        return null;
    }
}
