package dev.isobar.model.declaration;

import dev.isobar.api.Type;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.schema.Schema;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables that say where a field is read from, and how its values are written there. */
public final class FieldReading {
    public static final Property FIELD = Property.required("field", "Field", Kind.TEXT, "One of the fields.");
    public static final Property FROM =
            Property.required("from", "From", Kind.TEXT, "A column, or a path such as user.name.");
    public static final Property SOURCES = Property.optional(
                    "read-from",
                    "Read from",
                    Kind.TABLE,
                    "For a field, or a member such as customer.country, that goes by another name there.")
            .withColumns(FIELD, FROM)
            .foldedUnder(FoldTitles.READING);

    public static final Property AS = Property.optional(
            "as",
            "As",
            Kind.TEXT,
            "For a number: point or comma. For a date or time: day-first, month-first, seconds, milliseconds,"
                    + " microseconds, nanoseconds, or a pattern such as dd/MM/yy HH:mm.");
    public static final Property CURRENCY =
            Property.optional("currency", "Currency", Kind.TEXT, "A sign that stands beside each number, such as $.");
    public static final Property ZONE = Property.optional(
                    "zone",
                    "Time zone",
                    Kind.TEXT,
                    "For times that have no offset, such as Europe/Berlin. Empty is UTC.")
            .foldedUnder(FoldTitles.READING);
    public static final Property UNTIL = Property.optional(
            "until",
            "Until",
            Kind.TEXT,
            "For a pattern with no year: its dates lie in the twelve months up to this day, such as 2024-03-31.");
    public static final Property SPELLINGS = Property.optional(
                    "written-as",
                    "Written as",
                    Kind.TABLE,
                    "For a number or a time that is written in a way of its own.")
            .withColumns(FIELD, AS, CURRENCY, ZONE, UNTIL)
            .foldedUnder(FoldTitles.READING);

    public static final Set<String> DECIMAL_MARKS = Set.of("point", "comma");
    public static final Set<String> DATE_ORDERS = Set.of("day-first", "month-first");
    private static final Set<String> EPOCH_UNITS = Set.of("seconds", "milliseconds", "microseconds", "nanoseconds");

    private FieldReading() {}

    /** Whether this is a pattern whose dates need {@link #UNTIL}. */
    public static boolean lacksYear(String convention) {
        return isPattern(convention) && !letters(convention).matches(".*[yuY].*");
    }

    private static boolean isPattern(String convention) {
        return !convention.isEmpty()
                && Stream.of(DECIMAL_MARKS, DATE_ORDERS, EPOCH_UNITS).noneMatch(words -> words.contains(convention));
    }

    private static String letters(String pattern) {
        return pattern.replaceAll("'[^']*'|[^A-Za-z]", "");
    }

    /** Checks both tables against the fields that are read. */
    public static void check(Schema fields, Values values, BiConsumer<Property, String> fault) {
        List<String> paths = FieldRename.pathsIn(fields.fields());
        for (Property table : List.of(SOURCES, SPELLINGS)) {
            values.rows(table).stream()
                    .map(row -> row.text(FIELD))
                    .filter(name -> !(table.equals(SOURCES) ? paths : fields.names()).contains(name))
                    .forEach(name -> fault.accept(table, name + " is not among the fields"));
        }
        Set<String> seen = new HashSet<>();
        for (Values row : values.rows(SPELLINGS)) {
            String name = row.text(FIELD);
            fields.field(name)
                    .flatMap(field -> seen.add(name) ? faultIn(field.type(), row) : Optional.of("it is listed twice"))
                    .ifPresent(reason -> fault.accept(SPELLINGS, name + ": " + reason));
        }
    }

    private static Optional<String> faultIn(Type type, Values row) {
        String as = row.text(AS);
        boolean isNumber = type == Type.LONG || type == Type.DOUBLE || type == Type.DECIMAL;
        boolean isTime = type == Type.DATE || type == Type.TIMESTAMP;
        if (isNumber && !as.isEmpty() && !DECIMAL_MARKS.contains(as)) {
            return Optional.of("a number is written as point or comma, not \"" + as + "\"");
        }
        if (isTime && DECIMAL_MARKS.contains(as)) {
            return Optional.of("only a number has a decimal mark");
        }
        if (!isNumber && !isTime && type instanceof Type.Scalar) {
            return Optional.of("only numbers, dates and times have conventions, and this is a " + type);
        }
        if (!row.text(CURRENCY).matches("([A-Z]{0,2}\\p{Sc})?")) {
            return Optional.of("the currency must be a sign such as $, € or R$");
        }
        try {
            if (!row.text(UNTIL).isEmpty()) {
                var unused = LocalDate.parse(row.text(UNTIL));
            }
        } catch (DateTimeException e) {
            return Optional.of("\"Until\" must be a day such as 2024-03-31");
        }
        return faultInZone(row.text(ZONE)).or(() -> isPattern(as) ? faultInPattern(as) : Optional.empty());
    }

    static Optional<String> faultInZone(String zone) {
        try {
            var unused = ZoneId.of(zone.isEmpty() ? "UTC" : zone);
            return Optional.empty();
        } catch (DateTimeException e) {
            return Optional.of("\"" + zone + "\" is no time zone. Write one such as Europe/Berlin, UTC or +01:00");
        }
    }

    private static Optional<String> faultInPattern(String pattern) {
        try {
            var unused = DateTimeFormatter.ofPattern(pattern);
        } catch (IllegalArgumentException e) {
            return Optional.of("\"" + pattern + "\" is neither a convention nor a pattern. " + e.getMessage());
        }
        // These slips give a valid pattern that reads no value, or that drops a part of each.
        String letters = letters(pattern);
        if (letters.contains("Y") || (letters.contains("D") && letters.contains("M"))) {
            return Optional.of(
                    "write yyyy for the year and dd for the day. Y and D count weeks' years and days of the year");
        }
        if (letters.matches(".*[hK].*") && !letters.contains("a")) {
            return Optional.of("h is an hour up to 12, and needs a for AM or PM. Write HH for hours up to 23");
        }
        return letters.matches(".*[MLD].*")
                ? Optional.empty()
                : Optional.of("the pattern has no month. Write MM for the month, and mm for minutes");
    }

    /** The calls {@code spelled(fields, spelling)} for messages, whose other fields are spelled as programs write. */
    public static List<String> spellingCalls(Values values, Code code) {
        return values.rows(SPELLINGS).isEmpty()
                ? List.of()
                : spellingCalls(code.builtIn("cell.Spelling") + ".STANDARD", values, code);
    }

    /** {@code usual} is Java for the {@code Spelling} that each row changes. */
    static List<String> spellingCalls(String usual, Values values, Code code) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        for (Values row : values.rows(SPELLINGS)) {
            String changes = Stream.of(AS, CURRENCY, ZONE, UNTIL)
                    .filter(row::isSet)
                    .map(column -> "." + column.key() + "(" + code.text(row, column) + ")")
                    .collect(Collectors.joining());
            fields.computeIfAbsent(usual + changes, spelling -> new ArrayList<>())
                    .add(row.text(FIELD));
        }
        return fields.entrySet().stream()
                .map(alike -> "spelled(" + code.names(alike.getValue()) + ", " + alike.getKey() + ")")
                .toList();
    }
}
