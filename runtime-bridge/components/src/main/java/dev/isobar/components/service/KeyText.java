package dev.isobar.components.service;

import dev.isobar.api.Row;
import dev.isobar.api.ValueText;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Writes a value as a key, for a service that compares keys as bytes. */
public final class KeyText {
    private KeyText() {}

    /** Equal values, such as 1.0 and 1.00, give one key. A double keeps Java's spelling, which stored keys have. */
    public static String of(@Nullable Object value) {
        Object canonical = Row.asKey(Collections.singletonList(value)).get(0);
        return canonical == null || canonical instanceof Double ? String.valueOf(canonical) : ValueText.of(canonical);
    }
}
