package dev.isobar.api;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one tuple or nested record, with their field names. Only an optional field can be null. */
@PublicApi
public record Row(List<String> fields, List<?> values) {
    public @Nullable Object get(String field) {
        return values.get(indexFrom(0, field));
    }

    /** The field's value, cast to {@code type}, which must be the field's type in the drawing. */
    public <T> @Nullable T get(String field, Class<T> type) {
        return type.cast(get(field));
    }

    /** The values of these fields in a new mutable list, which can be passed to {@link Step.Output#emit(List)}. */
    public List<@Nullable Object> select(List<String> wanted) {
        List<@Nullable Object> selected = new ArrayList<>(wanted.size() + 2);
        int width = fields.size();
        int next = 0;
        for (int i = 0, count = wanted.size(); i < count; i++) {
            String field = wanted.get(i);
            // Most steps keep the field order of their input, even where they leave fields out.
            int index = next < width && field.equals(fields.get(next)) ? next : indexFrom(next, field);
            selected.add(values.get(index));
            next = index + 1;
        }
        return selected;
    }

    /** Like {@link #select}, for a step that passes the row on. Where the row has just these fields, it is the row's own list. */
    @SuppressWarnings("unchecked") // Neither the caller nor the engine changes the list.
    public List<@Nullable Object> passedOn(List<String> wanted) {
        boolean same = wanted.size() == fields.size() && values.size() == fields.size();
        for (int i = 0; same && i < wanted.size(); i++) {
            same = wanted.get(i).equals(fields.get(i));
        }
        return same ? (List<@Nullable Object>) values : select(wanted);
    }

    /** Searches from {@code start} to the end, and then from the beginning. */
    private int indexFrom(int start, String field) {
        for (int i = start; i < fields.size(); i++) {
            if (field.equals(fields.get(i))) {
                return i;
            }
        }
        return fields.indexOf(field);
    }

    /**
     * Like {@link #select}, for values that go into a checkpoint.
     *
     * @throws BadValueException if a value is neither null nor {@linkplain #isPlain plain}
     */
    public List<@Nullable Object> selectPlain(List<String> wanted) throws BadValueException {
        return plain(wanted, select(wanted));
    }

    /** Returns the values of these fields, after the check of {@link #selectPlain}. */
    public static List<@Nullable Object> plain(List<String> wanted, List<@Nullable Object> selected)
            throws BadValueException {
        for (int i = 0; i < selected.size(); i++) {
            Object value = selected.get(i);
            if (value != null && !isPlain(value)) {
                throw new BadValueException(
                        wanted.get(i) + ": a " + value.getClass().getName() + " cannot be checkpointed");
            }
        }
        return selected;
    }

    /**
     * Like {@link #selectPlain}, for values that form a key.
     *
     * @see #asKey
     */
    public List<?> selectKey(List<String> wanted) throws BadValueException {
        if (wanted.size() == 1) {
            Object value = values.get(indexFrom(0, wanted.get(0)));
            if (value instanceof String || value instanceof Long) {
                return new SingleKey(value);
            }
        }
        return asKey(selectPlain(wanted));
    }

    /**
     * The values with each decimal in them made {@linkplain Decimals#canonical canonical}, at any depth, so that keys of
     * equal value are equal lists. May return the list itself.
     */
    @SuppressWarnings("ReferenceEquality") // Only to save a copy.
    public static List<?> asKey(List<?> values) {
        List<@Nullable Object> changed = null;
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            Object canonical = canonical(value);
            if (canonical != value) {
                changed = changed == null ? new ArrayList<>(values) : changed;
                changed.set(i, canonical);
            }
        }
        return changed == null ? values : changed;
    }

    private static @Nullable Object canonical(@Nullable Object value) {
        if (value instanceof String || value instanceof Long) {
            return value;
        }
        if (value instanceof BigDecimal decimal) {
            return Decimals.canonical(decimal);
        }
        if (value instanceof Row record) {
            return new Row(record.fields, asKey(record.values));
        }
        return value instanceof List<?> items ? asKey(items) : value;
    }

    /** Whether a value is {@linkplain #isScalar scalar}, or is a list or a record of plain values and nulls. */
    public static boolean isPlain(Object value) {
        return isScalar(value) || hasPlainParts(value, Type.MAX_DEPTH);
    }

    private static boolean hasPlainParts(Object value, int depth) {
        if (depth == 0 || !((value instanceof Row record ? record.values : value) instanceof List<?> parts)) {
            return false;
        }
        for (Object part : parts) {
            if (part != null && !isScalar(part) && !hasPlainParts(part, depth - 1)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a value is a String, Long, Integer, Double, BigDecimal, Boolean, LocalDate, Instant or {@link Bytes}. */
    public static boolean isScalar(Object value) {
        return value instanceof String
                || value instanceof Long
                || value instanceof Double
                || value instanceof Instant
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof BigDecimal
                || value instanceof LocalDate
                || value instanceof Bytes;
    }

    /** Whether any part of a key is null or blank. As in SQL, such a key equals no other. */
    public static boolean isMissing(List<?> key) {
        for (Object part : key) {
            if (part == null || (part instanceof String text && text.isBlank())) {
                return true;
            }
        }
        return false;
    }

    /** As a JSON object. */
    @Override
    public String toString() {
        return JsonRows.text(this);
    }
}
