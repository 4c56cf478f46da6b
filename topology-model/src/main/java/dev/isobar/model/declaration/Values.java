package dev.isobar.model.declaration;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Durations;
import dev.isobar.model.schema.Schema;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A component's properties with defaults and parameters filled in, and files as absolute paths.
 *
 * @param written the properties as the user wrote them; empty if they have no placeholder
 * @param parameters the values of the parameters in {@code written}
 */
public record Values(Map<Property, Value> all, Map<Property, Value> written, Map<String, String> parameters) {

    /** A scheme has two letters or more, unlike a Windows drive. */
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z][a-z0-9+.-]+:|\\$\\{secret:");

    public Values {
        all = Map.copyOf(all);
        written = Map.copyOf(written);
        parameters = Map.copyOf(parameters);
    }

    public Values(Map<Property, Value> all) {
        this(all, Map.of(), Map.of());
    }

    /** These values, remembering that they came from {@code source} with these parameters. */
    public Values resolvedFrom(Values source, Map<String, String> available) {
        Map<String, String> used = new HashMap<>(available);
        used.keySet()
                .retainAll(new Values(source.all, source.all, Map.of())
                        .placeholders()
                        .map(Placeholder::parameter)
                        .toList());
        return used.isEmpty() ? new Values(all) : new Values(all, source.all, used);
    }

    /** With some values added or replaced. */
    public Values with(Map<Property, Value> changes) {
        return plus(new Values(changes));
    }

    public Values plus(Values more) {
        return new Values(union(all, more.all), union(written, more.written), union(parameters, more.parameters));
    }

    private static <K, V> Map<K, V> union(Map<K, V> first, Map<K, V> second) {
        Map<K, V> both = new HashMap<>(first);
        both.putAll(second);
        return both;
    }

    /** Whether a {@link Property.Kind#LOCATION} is an address, and not a path. */
    public static boolean isAddress(String location) {
        return ADDRESS.matcher(location.strip()).lookingAt();
    }

    public Value get(Property property) {
        return all.getOrDefault(property, property.fallback());
    }

    /** Whether its value, which may be its default, is not empty. */
    public boolean isSet(Property property) {
        return !get(property).isEmpty();
    }

    /** False for a property that only another value of some choice {@linkplain Property#revealing reveals}. */
    public boolean applies(Property property) {
        for (Property choice : all.keySet()) {
            List<String> revealing = choice.revealed().isEmpty() ? List.of() : choice.valuesRevealing(property);
            if (!revealing.isEmpty() && !(revealing.contains(text(choice)) && applies(choice))) {
                return false;
            }
        }
        return true;
    }

    /** With the defaults of the properties that do not {@linkplain #applies apply}. The drawing keeps what the user typed. */
    public Values withoutHidden() {
        Map<Property, Value> defaults = all.keySet().stream()
                .filter(property -> !applies(property))
                .collect(Collectors.toMap(property -> property, Property::fallback));
        Map<Property, Value> stillWritten = new HashMap<>(written);
        stillWritten.keySet().removeAll(defaults.keySet());
        return defaults.isEmpty() ? this : new Values(union(all, defaults), stillWritten, parameters);
    }

    public boolean isDefault(Property property) {
        return get(property).equals(property.fallback());
    }

    public String text(Property property) {
        return ((Value.Text) get(property)).text();
    }

    /** The property's text, and where parameters went into it. */
    public ResolvedText resolved(Property property) {
        String text = text(property);
        ResolvedText filled = written.get(property) instanceof Value.Text source
                ? filler(property).inText(source.text())
                : ResolvedText.of(text);
        if (isPath(property)) {
            return filled.asPath(text, Path.of(text).isAbsolute());
        }
        return switch (property.kind()) {
            case TEXT -> filled.respelled(text);
            case ADDRESS, LOCATION, POSITIVE_NUMBER, WHOLE_NUMBER, FLAG ->
                filled.strip().respelled(text);
            // Names, choices, durations and secrets decide what code there is, so they are never arguments.
            default -> filled.altered(text);
        };
    }

    /** As {@link #resolved}, for a whole number, which is spelled without leading zeros. */
    public ResolvedText resolvedWhole(Property property) {
        return resolved(property).respelled(String.valueOf(whole(property).orElseThrow()));
    }

    /** Whether the property is set, and names a file. */
    public boolean isPath(Property property) {
        return isSet(property)
                && switch (property.kind()) {
                    case INPUT_FILE, OUTPUT_FILE -> true;
                    case LOCATION -> !isAddress(text(property));
                    default -> false;
                };
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the argument's spelling. */
    public Argument argument(Property property) {
        return written.get(property) instanceof Value.Text source
                        && !Placeholder.namesIn(source.text()).isEmpty()
                ? Argument.parse(source.text()).resolve(filler(property)::inText)
                : Argument.parse(text(property));
    }

    /** The name of the Java enum constant for a choice: {@code DAY_FIRST} for {@code day-first}. */
    public String enumConstant(Property choice) {
        return text(choice).toUpperCase(Locale.ROOT).replace('-', '_');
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
        List<Map<String, String>> rows = ((Value.Rows) get(table)).rows();
        List<Map<String, String>> sources = written.get(table) instanceof Value.Rows source ? source.rows() : List.of();
        return IntStream.range(0, rows.size())
                .mapToObj(row -> new Values(
                        cells(table, rows.get(row)),
                        sources.size() == rows.size() ? cells(table, sources.get(row)) : Map.of(),
                        parameters))
                .toList();
    }

    private static Map<Property, Value> cells(Property table, Map<String, String> row) {
        return table.columns().stream()
                .filter(column -> row.containsKey(column.key()))
                .collect(Collectors.toMap(
                        column -> column, column -> new Value.Text(row.getOrDefault(column.key(), ""))));
    }

    /** Every placeholder that was filled in to get these values. */
    public Stream<Placeholder> placeholders() {
        return written.entrySet().stream().flatMap(entry -> {
            if (entry.getValue() instanceof Value.Rows) {
                return rows(entry.getKey()).stream().flatMap(Values::placeholders);
            }
            String source = entry.getValue() instanceof Value.Formulas list
                    ? list.formulas().stream().map(Value.Formula::expression).collect(joining("\n"))
                    : entry.getValue() instanceof Value.Text text ? text.text() : "";
            return filler(entry.getKey()).inText(source).spans().stream().map(ResolvedText.Span::placeholder);
        });
    }

    private ParameterFiller filler(Property property) {
        return new ParameterFiller(parameters, written, property.key());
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
            expressions.add(new Expression(
                    written.get(property) instanceof Value.Text source
                            ? filler(property).inJava(source.text())
                            : ResolvedText.of(text(property)),
                    input,
                    Type.BOOLEAN,
                    false));
        } else if (property.kind() == Property.Kind.FORMULAS) {
            Schema scope = input;
            ParameterFiller filler = filler(property);
            boolean hasSource = written.containsKey(property);
            for (Value.Formula formula : hasSource ? new Values(written).formulas(property) : formulas(property)) {
                expressions.add(new Expression(
                        hasSource ? filler.inJava(formula.expression()) : ResolvedText.of(formula.expression()),
                        scope,
                        formula.field().type(),
                        formula.field().optional()));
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
