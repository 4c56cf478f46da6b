package dev.isobar.model.check;

import dev.isobar.api.Field;
import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;

/**
 * Checks one value against the kind of its property.
 *
 * @param fault takes a message and the row that it is about
 */
record PropertyChecks(Property property, Values values, Optional<Schema> input, ObjIntConsumer<String> fault) {
    private static final String NOT_SET = "is not set";

    /** Checks all of a component's properties but those that have been reported already, and returns whether all are sound. */
    static boolean check(CheckedComponent card, Set<Property> reported, List<Problem> problems) {
        int before = problems.size();
        for (Property property : card.type().properties()) {
            if (!reported.contains(property) && card.values().applies(property)) {
                ObjIntConsumer<String> fault =
                        (message, row) -> problems.add(Problem.error(card.at(property, row), message));
                new PropertyChecks(property, card.values(), card.input(), fault).check();
            }
        }
        if (problems.size() == before && reported.isEmpty()) {
            BiConsumer<Property, String> fault =
                    (property, message) -> problems.add(Problem.error(card.at(property), message));
            card.input().ifPresent(input -> card.type().check(input, card.values(), fault));
        }
        return problems.size() == before && reported.isEmpty();
    }

    void check() {
        if (values.get(property).isEmpty()) {
            require(!property.required(), NOT_SET);
            return;
        }
        if (values.get(property) instanceof Value.Text value
                && property.kind() != Property.Kind.SECRET
                && property.kind() != Property.Kind.ARGUMENT
                && property.kind() != Property.Kind.ADDRESS
                && !(property.kind() == Property.Kind.LOCATION && Values.isAddress(value.text()))) {
            require(Secrets.namesIn(value.text()).isEmpty(), "cannot take a secret");
        }
        switch (property.kind()) {
            case SECRET ->
                require(
                        Secrets.isReference(values.text(property)),
                        "must be written ${secret:name}, so that its value stays out of the project");
            case ARGUMENT, ADDRESS, LOCATION ->
                require(
                        !Passwords.isEmbeddedIn(values.text(property)),
                        "spells out a password. Write ${secret:name} in its place");
            case POSITIVE_NUMBER -> expect(values.number(property).orElse(0) > 0, "a number above 0");
            case WHOLE_NUMBER -> expect(values.whole(property).isPresent(), "a whole number");
            case DURATION -> expect(values.duration(property).isPresent(), "a time such as 500ms, 10s, 5m, 2h or 1d");
            case FLAG -> expect(values.text(property).matches("true|false"), "true or false");
            case CHOICE ->
                expect(
                        property.choices().contains(values.text(property)),
                        Wording.listing("one of", property.choices()));
            case FIELD_NAME -> checkNames(List.of(values.text(property)));
            case FIELDS -> {
                checkNames(values.schema(property).names());
                require(
                        !values.schema(property).contains(Type.Kind.OBJECT),
                        "cannot have the type object, which only your own code can emit");
            }
            case FORMULAS ->
                checkNames(values.formulas(property).stream()
                        .map(formula -> formula.field().name())
                        .toList());
            case INPUT_FIELD -> checkInputFields(List.of(values.text(property)));
            case INPUT_PATH -> checkInputPath(values.text(property));
            case INPUT_FIELDS -> checkInputFields(values.names(property));
            case TABLE -> checkRows(values.rows(property));
            // Files and expressions need the disk or javac, so the compiler checks them.
            case TEXT, INPUT_FILE, OUTPUT_FILE, CONDITION -> {}
        }
    }

    private void expect(boolean holds, String wanted) {
        require(holds, "must be " + wanted + ", not \"" + values.text(property) + "\"");
    }

    private void require(boolean holds, String complaint) {
        if (!holds) {
            fault.accept("\"" + property.label() + "\" " + complaint, 0);
        }
    }

    private void checkRows(List<Values> rows) {
        for (int row = 0; row < rows.size(); row++) {
            checkRow(rows.get(row), row);
        }
    }

    private void checkRow(Values cells, int row) {
        String where = " in row %d of \"%s\"".formatted(row + 1, property.label());
        ObjIntConsumer<String> inRow =
                (message, unused) -> fault.accept(message.endsWith(NOT_SET) ? message + where : message, row);
        property.columns().forEach(column -> new PropertyChecks(column, cells, input, inRow).check());
    }

    private void checkNames(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < names.size(); row++) {
            String name = names.get(row);
            if (!Field.isName(name)) {
                fault.accept(
                        "\"" + name
                                + "\" cannot name a field. Use up to 100 letters, digits and _, with no digit first, and no Java keyword",
                        row);
            } else if (!seen.add(name)) {
                fault.accept("The field " + name + " is listed twice", row);
            }
        }
    }

    private void checkInputPath(String path) {
        int dot = path.indexOf('.');
        String field = dot < 0 ? path : path.substring(0, dot);
        checkInputFields(List.of(field));
        input.map(schema -> schema.select(List.of(field)))
                .filter(owner -> !owner.fields().isEmpty() && owner.at(path).isEmpty())
                .ifPresent(owner -> fault.accept(
                        "There is no member " + path + ". " + field + " is a "
                                + owner.fields().get(0).type(),
                        0));
    }

    private void checkInputFields(List<String> names) {
        checkNames(names);
        input.ifPresent(schema -> names.stream()
                .filter(name -> Field.isName(name) && schema.field(name).isEmpty())
                .forEach(name -> fault.accept(
                        "There is no field " + name + ". " + Wording.listing("The input has", schema.names()), 0)));
    }
}
