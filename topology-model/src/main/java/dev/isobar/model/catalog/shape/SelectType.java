package dev.isobar.model.catalog.shape;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class SelectType extends StatelessStepType {
    public static final Property FIELD = Property.required(
            "field",
            "Field",
            Kind.INPUT_PATH,
            "One of the input's, or a member of a record, such as customer.country.");
    public static final Property AS = Property.optional("as", "As", Kind.FIELD_NAME, "Empty keeps its name.");
    public static final Property FIELDS = Property.required(
                    "fields", "Fields", Kind.TABLE, "In the order to emit them.")
            .withColumns(FIELD, AS);
    public static final Property KEEP_OTHERS =
            Property.optional("keep-others", "Keep the other fields", Kind.FLAG, "They follow those that are listed.");

    /** {@code path} has a field of the input, and then the members that lead to the value. */
    private record Pick(List<String> path, String as) {
        static Pick of(Values row) {
            List<String> path = List.of(row.text(FIELD).split("\\.", -1));
            return new Pick(path, row.get(AS).isEmpty() ? path.get(path.size() - 1) : row.text(AS));
        }

        String from() {
            return String.join(".", path);
        }

        boolean isMember() {
            return path.size() > 1;
        }
    }

    public static final SelectType TYPE = new SelectType();

    private SelectType() {
        super(
                "select",
                "Select and rename",
                "fth-columns",
                "Keeps and renames fields",
                "Passes on each tuple with the listed fields, under their new names. A replayed tuple is passed on again.",
                List.of(FIELDS, KEEP_OTHERS));
    }

    @Override
    public List<String> streams(Values values) {
        return List.of(DEFAULT_STREAM);
    }

    private static List<Pick> picks(Schema input, Values values) {
        List<Pick> listed = values.rows(FIELDS).stream().map(Pick::of).toList();
        Stream<Pick> others = input.names().stream()
                .filter(name -> values.flag(KEEP_OTHERS)
                        && listed.stream().noneMatch(pick -> pick.from().equals(name)))
                .map(name -> new Pick(List.of(name), name));
        return Stream.concat(listed.stream(), others).toList();
    }

    @Override
    public Schema output(Schema input, Values values) {
        return new Schema(picks(input, values).stream()
                .flatMap(pick -> (pick.isMember() ? input.at(pick.from()) : input.field(pick.from()))
                        .stream().map(field -> new Field(pick.as(), field.type(), field.optional())))
                .toList());
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        Set<String> seen = new HashSet<>();
        picks(input, values).stream()
                .filter(pick -> !seen.add(pick.as()))
                .forEach(pick -> fault.accept(FIELDS, "It would emit two fields named " + pick.as() + ". Rename one"));
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        Map<String, String> sources = new LinkedHashMap<>();
        List<Pick> picks = picks(inputs.schema(), values);
        picks.forEach(pick -> sources.put(pick.as(), pick.from()));
        return inputs.merged()
                .map(column -> column.selected(inputs.card(), sources)
                        .relatedTo(picks.stream()
                                .filter(pick -> pick.isMember()
                                        && column.isIn(pick.path().subList(0, 1)))
                                .map(Pick::as)
                                .toList()));
    }

    @Override
    public Map<Property, Value> keeping(String field, Values written) {
        List<Map<String, String>> rows = new ArrayList<>(((Value.Rows) written.get(FIELDS)).rows());
        rows.add(Map.of(FIELD.key(), field));
        return Map.of(FIELDS, new Value.Rows(rows));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        List<Pick> picks = picks(input, values);
        if (picks.stream().anyMatch(Pick::isMember)) {
            return code.create(
                    "select.SelectMembers",
                    picks.stream()
                            .map(pick -> code.names(pick.path()))
                            .collect(joining(", ", code.type("java.util.List") + ".of(", ")")),
                    code.names(picks.stream().map(Pick::as).toList()));
        }
        return code.create(
                "select.Select",
                code.names(picks.stream().map(Pick::from).toList()),
                code.names(picks.stream().map(Pick::as).toList()));
    }

    @Override
    public boolean choosesNames() {
        return true;
    }
}
