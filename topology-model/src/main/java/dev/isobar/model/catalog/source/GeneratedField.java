package dev.isobar.model.catalog.source;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One row of the generator's table of fields. */
record GeneratedField(Values row) {
    static final Property NAME = Property.required("name", "Name", Kind.FIELD_NAME, "The field's name.");
    static final Property KIND = Property.choice(
            "kind",
            "Kind",
            List.of("whole", "decimal", "exact", "date", "choice", "text", "sequence", "time"),
            "From a range: a long, a double, an exact decimal such as money, or a date. Or one of a list, a text, the"
                    + " record's number, or the record's time.");
    static final Property VALUES = Property.optional(
            "values",
            "Values",
            Kind.TEXT,
            "For a number, a range such as 1..100 or 0.50..99.99. For a date, one such as 2025-01-01..2025-12-31."
                    + " For a choice, a list with commas between. For a text, the text, in which"
                    + " {name} stands for a field above it.");
    static final Property SKEW = Property.optional(
            "skew",
            "Skew",
            Kind.POSITIVE_NUMBER,
            "Makes the first values of a range or list the most frequent. With 1, the nth comes about 1/n as often.");
    static final Property IN_BURSTS = Property.optional(
            "in-bursts",
            "In bursts",
            Kind.TEXT,
            "The value in the records that a burst adds. With commas between several, each burst takes the next.");
    static final Property HIDDEN = Property.optional("hidden", "Hidden", Kind.FLAG, "Only for use in a text below it.");

    private static final String WHOLE = "-?\\d{1,18}";
    private static final String DECIMAL = WHOLE + "(?:\\.\\d{1,18})?";
    private static final int MAX_DIGITS = 18;
    private static final double MAX_SKEW = 10;

    Field field() {
        return Field.of(
                row.text(NAME),
                switch (row.text(KIND)) {
                    case "whole", "sequence" -> Type.LONG;
                    case "decimal" -> Type.DOUBLE;
                    case "exact" -> Type.DECIMAL;
                    case "date" -> Type.DATE;
                    case "time" -> Type.TIMESTAMP;
                    default -> Type.STRING;
                });
    }

    boolean isHidden() {
        return row.flag(HIDDEN);
    }

    Optional<String> fault() {
        String kind = row.text(KIND);
        List<BigDecimal> range =
                texts(range()).stream().flatMap(end -> position(end).stream()).toList();
        if (kind.matches("whole|decimal|exact|date")
                && !(range().size() == 2 && range.size() == 2 && range.get(0).compareTo(range.get(1)) <= 0)) {
            return Optional.of(
                    kind.equals("date")
                            ? "needs a range of dates as its values, such as 2025-01-01..2025-12-31"
                            : "needs a range of " + kind + " numbers as its values, such as 1..100");
        }
        if (kind.equals("exact")) {
            int scale = Math.max(range.get(0).scale(), range.get(1).scale());
            if (range.stream().anyMatch(end -> end.setScale(scale).precision() > MAX_DIGITS)) {
                return Optional.of("can have " + MAX_DIGITS + " digits in all");
            }
        }
        if (kind.matches("choice|text") && list(VALUES).isEmpty()) {
            return Optional.of("needs its values");
        }
        if (row.number(SKEW).isPresent() && (!kind.matches("whole|exact|date|choice") || skew() > MAX_SKEW)) {
            return Optional.of(
                    "cannot have this skew. A whole or exact number, a date or a choice can have one of up to 10");
        }
        boolean fitsInBursts = field().type() == Type.STRING
                || texts(list(IN_BURSTS)).stream()
                        .allMatch(
                                value -> !kind.equals("time") && position(value).isPresent());
        return fitsInBursts ? Optional.empty() : Optional.of("cannot be " + row.text(IN_BURSTS) + " in bursts");
    }

    /** Where a value lies among those of this kind. Empty if it is not one of them. */
    private Optional<BigDecimal> position(String value) {
        String kind = row.text(KIND);
        if (!kind.equals("date")) {
            return Optional.of(value)
                    .filter(text -> text.matches(kind.matches("decimal|exact") ? DECIMAL : WHOLE))
                    .map(BigDecimal::new);
        }
        try {
            return Optional.of(BigDecimal.valueOf(LocalDate.parse(value).toEpochDay()));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** The settings that decide the field's values. */
    ResolvedText signature() {
        return ResolvedText.join(
                " ",
                Stream.of(NAME, KIND, VALUES, SKEW, IN_BURSTS)
                        .map(column -> row.resolved(column).strip())
                        .filter(cell -> !cell.text().isEmpty())
                        .toList());
    }

    String code(Code code) {
        String maker = code.builtIn("generator.Maker") + "."
                + switch (row.text(KIND)) {
                    case "whole" -> "whole(" + literals(range(), code) + ", " + skew(code) + ")";
                    case "decimal" -> "decimal(" + literals(range(), code) + ")";
                    case "exact", "date" ->
                        row.text(KIND) + "(" + range().stream().map(code::text).collect(joining(", ")) + ", "
                                + skew(code) + ")";
                    case "choice" -> "choice(" + code.names(texts(list(VALUES))) + ", " + skew(code) + ")";
                    case "text" -> "text(" + code.text(row, VALUES) + ")";
                    case "sequence" -> "sequence()";
                    default -> "time()";
                };
        return list(IN_BURSTS).isEmpty() ? maker : maker + ".inBursts(" + literals(list(IN_BURSTS), code) + ")";
    }

    private double skew() {
        return row.number(SKEW).orElse(0);
    }

    private String skew(Code code) {
        return code.constant(row.resolved(SKEW), skew());
    }

    private List<ResolvedText> range() {
        return row.resolved(VALUES).split("..");
    }

    private List<ResolvedText> list(Property column) {
        return row.resolved(column).split(",").stream()
                .filter(value -> !value.text().isEmpty())
                .toList();
    }

    private static List<String> texts(List<ResolvedText> values) {
        return values.stream().map(ResolvedText::text).toList();
    }

    private String literals(List<ResolvedText> values, Code code) {
        return values.stream()
                .map(value -> switch (field().type().kind()) {
                    case LONG -> code.constant(value, Long.parseLong(value.text()));
                    case DOUBLE -> code.constant(value, Double.parseDouble(value.text()));
                    case DECIMAL -> "new " + code.type("java.math.BigDecimal") + "(" + code.text(value) + ")";
                    case DATE -> code.type("java.time.LocalDate") + ".parse(" + code.text(value) + ")";
                    // Never an argument, which could hold a comma.
                    default -> JavaText.literal(value.text());
                })
                .collect(joining(", "));
    }
}
