package dev.isobar.model.group;

import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.ParameterFiller;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Puts a use's values in the place of its saved group's parameters. A value can name the topology's parameters and
 * secrets, which are left for the run to fill in.
 */
record Substitution(Map<String, String> values) {
    /** Throws {@link IllegalArgumentException} where a value cannot be the number of executors or tasks. */
    Component in(Component card) {
        Component filled = card;
        for (Property property : card.type().properties()) {
            Value value = in(property, card.value(property));
            filled = value.equals(card.value(property)) ? filled : filled.with(property, value);
        }
        for (ParallelismField count : card.countParameters().keySet()) {
            String text = inText(card.count(count)).strip();
            if (count.number(text).isEmpty()
                    && ParallelismField.parameterIn(text).isEmpty()) {
                throw new IllegalArgumentException("The %s of %s must be a whole number from 1 to %d, and %s is \"%s\""
                        .formatted(count.key(), card.id(), count.max(), card.count(count), text));
            }
            filled = filled.withCount(count, text);
        }
        Map<String, ConfigValue> config = new LinkedHashMap<>(card.config().values());
        config.replaceAll((key, value) -> value.mapText(this::inConfig));
        return filled.withConfig(new Settings(config));
    }

    private Value in(Property property, Value value) {
        if (value instanceof Value.Formulas list) {
            return new Value.Formulas(list.formulas().stream()
                    .map(formula -> new Value.Formula(formula.field(), inJava(formula.expression())))
                    .toList());
        }
        if (value instanceof Value.Rows table) {
            return new Value.Rows(
                    table.rows().stream().map(row -> inRow(property, row)).toList());
        }
        return value instanceof Value.Text text ? new Value.Text(in(property, text.text())) : value;
    }

    private Map<String, String> inRow(Property table, Map<String, String> row) {
        Map<String, String> filled = new HashMap<>(row);
        table.columns().forEach(column -> filled.computeIfPresent(column.key(), (key, text) -> in(column, text)));
        return filled;
    }

    private String in(Property property, String text) {
        if (Placeholder.namesIn(text).stream().noneMatch(values::containsKey)) {
            return text;
        }
        return switch (property.kind()) {
            case CONDITION -> inJava(text);
            case ARGUMENT -> inArgument(text);
            default -> inText(text);
        };
    }

    private String inArgument(String spelling) {
        try {
            Argument argument = Argument.parse(spelling);
            // Only a placeholder that stands with no quotes can still become a number.
            Optional<String> passedOn = ParallelismField.parameterIn(spelling.strip())
                    .map(values::get)
                    .filter(value -> Placeholder.PATTERN.matcher(value).matches());
            return passedOn.orElseGet(() -> argument.mapText(this::inText).spelling());
        } catch (IllegalArgumentException reportedByTheChecker) {
            return spelling;
        }
    }

    private ConfigValue inConfig(String text) {
        String filled = inText(text);
        if (filled.equals(text) || !Placeholder.PATTERN.matcher(text).matches()) {
            return new ConfigValue.Text(filled);
        }
        return text.startsWith("${text:")
                ? new ConfigValue.Text(ParallelismField.parameterIn(filled)
                        .map(name -> "${text:" + name + "}")
                        .orElse(filled))
                : ConfigValue.ofBare(filled);
    }

    private String inJava(String java) {
        return new ParameterFiller(values).passingOnInJava(java).text();
    }

    private String inText(String text) {
        return new ParameterFiller(values).inText(text).text();
    }
}
