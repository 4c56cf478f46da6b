package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.ParameterFiller;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.nio.file.InvalidPathException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;

/** Resolves the parameters and relative paths in a drawing, for one run. */
public final class Parameters {

    private final Map<String, String> values;
    private final Bindings bindings;
    private final Set<String> used = new LinkedHashSet<>();

    Parameters(Topology topology, Bindings bindings) {
        this.values = new HashMap<>(topology.parameters());
        this.values.putAll(bindings.overrides());
        this.bindings = bindings;
    }

    /** The property's value for this run. What cannot be filled in is reported, and left as it is. */
    Value resolve(Property property, Value value, Consumer<String> fault) {
        if (value instanceof Value.Formulas list) {
            return new Value.Formulas(list.formulas().stream()
                    .map(formula -> new Value.Formula(formula.field(), inJava(formula.expression(), fault)))
                    .toList());
        }
        if (value instanceof Value.Rows table) {
            return new Value.Rows(table.rows().stream()
                    .map(row -> resolveRow(property, row, fault))
                    .toList());
        }
        if (!(value instanceof Value.Text written)) {
            return value;
        }
        if (property.kind() == Kind.ARGUMENT && !written.isEmpty()) {
            return new Value.Text(inArgument(written.text(), fault));
        }
        if (property.kind() == Kind.CONDITION) {
            return new Value.Text(inJava(written.text(), fault));
        }
        String text = fill(written.text(), fault);
        if (property.kind() == Kind.TEXT) {
            return new Value.Text(text);
        }
        if (property.kind() == Kind.INPUT_FILE
                || property.kind() == Kind.OUTPUT_FILE
                || (property.kind() == Kind.LOCATION && !Values.isAddress(text))) {
            return new Value.Text(text.isBlank() ? "" : absolute(written.text(), text, fault));
        }
        List<String> spellings = property.kind() == Kind.FLAG ? List.of("true", "false") : property.choices();
        return new Value.Text(spellings.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElse(text.strip()));
    }

    /** A parameter that stands alone can be a number or a flag, unless it is written {@code ${text:name}}. */
    ConfigValue resolve(ConfigValue value, Consumer<String> fault) {
        return value.mapText(text -> {
            String filled = fill(text, fault);
            return Placeholder.PATTERN.matcher(text).matches() && !text.startsWith("${text:")
                    ? ConfigValue.ofBare(filled)
                    : new ConfigValue.Text(filled);
        });
    }

    Settings resolve(Settings settings) {
        Map<String, ConfigValue> resolved = new LinkedHashMap<>(settings.values());
        resolved.replaceAll((key, value) -> resolve(value, fault -> {}));
        return new Settings(resolved);
    }

    Values resolve(Values written) {
        Map<Property, Value> resolved = new HashMap<>(written.all());
        resolved.replaceAll((property, value) -> resolve(property, value, fault -> {}));
        return new Values(resolved).resolvedFrom(written, values);
    }

    /** With the executors and tasks that its parameters give. */
    Component resolveCounts(Component component, Consumer<String> fault) {
        Component resolved = component;
        for (ParallelismField count : new TreeSet<>(component.countParameters().keySet())) {
            String written = component.count(count);
            String filled = fill(written, fault).strip();
            if (!filled.equals(written) && count.number(filled).isEmpty()) {
                fault.accept("Its " + count.key() + " must be a whole number from 1 to " + count.max() + ", and "
                        + written + " is \"" + filled + "\"");
            } else {
                resolved = resolved.withCount(count, filled);
            }
        }
        return resolved;
    }

    /** The parameters that have been used so far, whether they have a value or not. */
    Set<String> used() {
        return used;
    }

    private Map<String, String> resolveRow(Property table, Map<String, String> row, Consumer<String> fault) {
        Map<String, String> resolved = new HashMap<>(row);
        table.columns()
                .forEach(column -> resolved.computeIfPresent(
                        column.key(),
                        (key, text) -> ((Value.Text) resolve(column, new Value.Text(text), fault)).text()));
        return resolved;
    }

    private String absolute(String written, String path, Consumer<String> fault) {
        Matcher first = Placeholder.PATTERN.matcher(written);
        boolean fromCaller = first.lookingAt() && bindings.overrides().containsKey(first.group(1));
        try {
            return (fromCaller ? bindings.caller() : bindings.project())
                    .resolve(path)
                    .toString();
        } catch (InvalidPathException e) {
            fault.accept("This is not a valid path: " + e.getReason());
            return "";
        }
    }

    private String inJava(String java, Consumer<String> fault) {
        noteUses(java, fault);
        return filler().inJava(java).text();
    }

    private String inArgument(String spelling, Consumer<String> fault) {
        try {
            return Argument.parse(spelling).mapText(text -> fill(text, fault)).spelling();
        } catch (IllegalArgumentException e) {
            fault.accept(String.valueOf(e.getMessage()));
            return spelling;
        }
    }

    private String fill(String text, Consumer<String> fault) {
        noteUses(text, fault);
        return filler().inText(text).text();
    }

    private void noteUses(String text, Consumer<String> fault) {
        for (String name : Placeholder.namesIn(text)) {
            used.add(name);
            if (!values.containsKey(name)) {
                fault.accept("The parameter " + name + " has no value. Add it to the topology's parameters");
            }
        }
    }

    ParameterFiller filler() {
        return new ParameterFiller(values);
    }

    /** The value of each parameter in this run. */
    Map<String, String> values() {
        return values;
    }
}
