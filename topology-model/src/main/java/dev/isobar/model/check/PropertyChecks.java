package dev.isobar.model.check;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks one component's properties against their kinds. */
final class PropertyChecks {
    private final CheckedComponent card;
    private final Values values;
    private final List<Problem> problems;

    PropertyChecks(CheckedComponent card, List<Problem> problems) {
        this.card = card;
        this.values = card.values();
        this.problems = problems;
    }

    void checkAllBut(Set<Property> reported) {
        for (Property property : card.type().properties()) {
            if (reported.contains(property)) {
                continue;
            }
            if (!values.get(property).isEmpty()) {
                check(property);
            } else if (property.required()) {
                fault(property, 0, "\"" + property.label() + "\" is not set");
            }
        }
        card.type().check(values, (property, message) -> fault(property, 0, message));
    }

    private void check(Property property) {
        switch (property.kind()) {
            case POSITIVE_NUMBER -> expect(property, values.number(property).orElse(0) > 0, "a number above 0");
            case FLAG -> expect(property, values.text(property).matches("true|false"), "true or false");
            case CHOICE ->
                expect(
                        property,
                        property.choices().contains(values.text(property)),
                        Wording.listing("one of", property.choices()));
            case FIELD_NAME -> checkNames(property, List.of(values.text(property)));
            case FIELDS -> checkNames(property, values.schema(property).names());
            case FORMULAS ->
                checkNames(
                        property,
                        values.formulas(property).stream()
                                .map(formula -> formula.field().name())
                                .toList());
            case INPUT_FIELDS -> checkInputFields(property);
            // These need the disk or javac, so the compiler checks them.
            case INPUT_FILE, OUTPUT_FILE, CONDITION -> {}
        }
    }

    private void expect(Property property, boolean holds, String wanted) {
        if (!holds) {
            fault(
                    property,
                    0,
                    "\"" + property.label() + "\" must be " + wanted + ", not \"" + values.text(property) + "\"");
        }
    }

    private void checkNames(Property property, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < names.size(); row++) {
            String name = names.get(row);
            if (!Field.isName(name)) {
                fault(
                        property,
                        row,
                        "\"" + name
                                + "\" cannot name a field. Use up to 100 letters, digits and _, with no digit first, and no Java keyword");
            } else if (!seen.add(name)) {
                fault(property, row, "The field " + name + " is listed twice");
            }
        }
    }

    private void checkInputFields(Property property) {
        checkNames(property, values.names(property));
        card.input()
                .ifPresent(input -> values.names(property).stream()
                        .filter(name -> Field.isName(name) && input.field(name).isEmpty())
                        .forEach(name -> fault(
                                property,
                                0,
                                "There is no field " + name + ". " + Wording.listing("The input has", input.names()))));
    }

    private void fault(Property property, int row, String message) {
        problems.add(Problem.error(card.at(property, row), message));
    }
}
