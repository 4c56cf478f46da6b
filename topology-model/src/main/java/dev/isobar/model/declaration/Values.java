package dev.isobar.model.declaration;

import dev.isobar.api.Secrets;
import dev.isobar.model.Durations;
import dev.isobar.model.schema.Schema;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A component's properties with defaults and parameters filled in, and files as absolute paths. */
public record Values(Map<Property, Value> all) {

    /** A scheme has two letters or more, unlike a Windows drive. */
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z][a-z0-9+.-]+:|\\$\\{secret:");

    public Values {
        all = Map.copyOf(all);
    }

    /** Whether a {@link Property.Kind#LOCATION} is an address, and not a path. */
    public static boolean isAddress(String location) {
        return ADDRESS.matcher(location.strip()).lookingAt();
    }

    public Value get(Property property) {
        return all.getOrDefault(property, property.fallback());
    }

    public String text(Property property) {
        return ((Value.Text) get(property)).text();
    }

    public boolean flag(Property property) {
        return Boolean.parseBoolean(text(property));
    }

    /** Empty where it is not set, or is not a finite number. */
    public OptionalDouble number(Property property) {
        try {
            double number = new BigDecimal(text(property)).doubleValue();
            return Double.isFinite(number) ? OptionalDouble.of(number) : OptionalDouble.empty();
        } catch (NumberFormatException e) {
            return OptionalDouble.empty();
        }
    }

    /** Empty where it is not set, or is not a whole number from 0 up. */
    public OptionalLong whole(Property property) {
        return text(property).matches("\\d{1,18}")
                ? OptionalLong.of(Long.parseLong(text(property)))
                : OptionalLong.empty();
    }

    /** Empty where it is not set, or is not spelled as a duration. */
    public Optional<Duration> duration(Property property) {
        return Durations.parse(text(property));
    }

    /** The rows of a table, each to be read by the table's columns. */
    public List<Values> rows(Property table) {
        return ((Value.Rows) get(table))
                .rows().stream()
                        .map(row -> new Values(table.columns().stream()
                                .filter(column -> row.containsKey(column.key()))
                                .collect(Collectors.toMap(
                                        column -> column,
                                        column -> new Value.Text(row.getOrDefault(column.key(), ""))))))
                        .toList();
    }

    /** The names of the secrets that these values use. */
    public Stream<String> secrets() {
        return all.keySet().stream().flatMap(property -> switch (property.kind()) {
            case SECRET, ARGUMENT, ADDRESS, LOCATION -> Secrets.namesIn(text(property)).stream();
            case TABLE -> rows(property).stream().flatMap(Values::secrets);
            default -> Stream.empty();
        });
    }

    public List<String> names(Property property) {
        return ((Value.Names) get(property)).names();
    }

    public Schema schema(Property property) {
        return ((Value.Fields) get(property)).schema();
    }

    public List<Value.Formula> formulas(Property property) {
        return ((Value.Formulas) get(property)).formulas();
    }

    /** The Java expressions in one property, at most one to a row. A formula sees the input's fields and the formulas above it. */
    public List<Expression> expressions(Property property, Schema input) {
        List<Expression> expressions = new ArrayList<>();
        if (property.kind() == Property.Kind.CONDITION) {
            expressions.add(new Expression(text(property), input, boolean.class));
        } else if (property.kind() == Property.Kind.FORMULAS) {
            Schema scope = input;
            for (Value.Formula formula : formulas(property)) {
                expressions.add(new Expression(
                        formula.expression(), scope, formula.field().javaType()));
                scope = scope.with(formula.field());
            }
        } else if (property.kind() == Property.Kind.TABLE) {
            rows(property)
                    .forEach(row ->
                            property.columns().forEach(column -> expressions.addAll(row.expressions(column, input))));
        }
        return expressions;
    }
}
