package dev.isobar.model.catalog.shape;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class ExplodeType extends StatelessStepType {
    private static final String DEFAULT_ITEM = "item";

    public static final Property FIELD = Property.required(
                    "field", "List field", Kind.INPUT_FIELD, "It must be a list.")
            .accepting(Type.Kind.LIST);
    public static final Property AS = Property.optional(
            "as",
            "Item field",
            Kind.FIELD_NAME,
            "Holds the whole item. If this is empty, a record's members become fields, and any other item is named "
                    + DEFAULT_ITEM + ".");
    public static final Property PREFIX = Property.optional(
            "prefix", "Prefix", Kind.TEXT, "Goes before the name of each member, such as item_ for item_id.");
    public static final Property INDEX = Property.optional(
                    "index",
                    "Index field",
                    Kind.FIELD_NAME,
                    "Holds the item's place in its list, from 0. Empty leaves it out.")
            .foldedUnder(FoldTitles.MORE);
    public static final Property KEEP_EMPTY = Property.optional(
                    "keep-empty",
                    "Keep tuples with no items",
                    Kind.FLAG,
                    "An empty or missing list then gives one tuple, in which the new fields are missing.")
            .foldedUnder(FoldTitles.MORE);
    public static final Property KEEP_LIST = Property.optional(
                    "keep-list",
                    "Keep the list",
                    Kind.FLAG,
                    "Passes the list field on too. The other fields always are.")
            .foldedUnder(FoldTitles.MORE);

    public static final ExplodeType TYPE = new ExplodeType();

    private ExplodeType() {
        super(
                "explode",
                "Explode",
                "fth-list",
                "Makes a tuple of each item of a list",
                "Emits one tuple for each item, with the input's other fields. An empty or missing list gives none, and a"
                        + " list of more than 10,000 items is rejected. A new field cannot have the name of one that is passed on."
                        + " A replayed tuple emits all its items again, and a stateful step knows each of them again.",
                List.of(FIELD, AS, PREFIX, INDEX, KEEP_EMPTY, KEEP_LIST));
    }

    /** Empty unless the chosen field is a list. */
    private static Optional<Field> item(Schema input, Values values) {
        return input.field(values.text(FIELD))
                .map(field -> field.type() instanceof Type.ListOf list
                        ? new Field(
                                values.get(AS).isEmpty() ? DEFAULT_ITEM : values.text(AS),
                                list.item(),
                                list.optional() || values.flag(KEEP_EMPTY))
                        : null);
    }

    /** The item's members, if they become fields. */
    private static Schema members(Schema input, Values values) {
        return item(input, values)
                .filter(unused -> values.get(AS).isEmpty())
                .map(Schema::membersOf)
                .orElse(Schema.EMPTY);
    }

    private static Schema itemFields(Schema input, Values values) {
        List<Field> members = members(input, values).fields().stream()
                .map(member -> new Field(values.text(PREFIX) + member.name(), member.type(), member.optional()))
                .toList();
        return new Schema(members.isEmpty() ? item(input, values).stream().toList() : members);
    }

    private static List<String> kept(Schema input, Values values) {
        return input.names().stream()
                .filter(name -> values.flag(KEEP_LIST) || !name.equals(values.text(FIELD)))
                .toList();
    }

    @Override
    public Schema output(Schema input, Values values) {
        Schema output = input.select(kept(input, values));
        for (Field field : itemFields(input, values).fields()) {
            output = output.with(field);
        }
        return values.get(INDEX).isEmpty()
                ? output
                : output.with(new Field(values.text(INDEX), Type.LONG, values.flag(KEEP_EMPTY)));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        Field list = input.field(values.text(FIELD)).orElseThrow();
        if (list.type().kind() != Type.Kind.LIST) {
            fault.accept(FIELD, "It needs a list, and " + list.name() + " is a " + list.type());
            return;
        }
        boolean hasMembers = !members(input, values).fields().isEmpty();
        if (!hasMembers && !values.get(PREFIX).isEmpty()) {
            fault.accept(PREFIX, "A prefix is for members that become fields, and here each item stays whole");
        }
        List<String> kept = kept(input, values);
        List<String> added = itemFields(input, values).names();
        added.stream()
                .filter(name -> !Field.isName(name))
                .limit(1)
                .forEach(name -> fault.accept(PREFIX, "\"" + name + "\" cannot name a field. Choose another prefix"));
        added.stream()
                .filter(kept::contains)
                .forEach(name -> fault.accept(
                        hasMembers ? PREFIX : AS,
                        "There is already a field named " + name + ". "
                                + (hasMembers
                                        ? "Give the members of " + list.name() + " a prefix, or rename that field first"
                                        : "Give the item another name")));
        if (Stream.concat(kept.stream(), added.stream()).anyMatch(values.text(INDEX)::equals)) {
            fault.accept(
                    INDEX, "There is already a field named " + values.text(INDEX) + ". Give the index another name");
        }
    }

    /** Only the index surely tells the items apart. Any field of the item may, so the checks accept those too. */
    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        List<String> added = itemFields(inputs.schema(), values).names();
        List<String> dropped = values.flag(KEEP_LIST) ? List.of() : List.of(values.text(FIELD));
        ResultColumn part = values.get(INDEX).isEmpty()
                ? ResultColumn.absent(added.isEmpty() ? DEFAULT_ITEM : added.get(0))
                : ResultColumn.of(values.text(INDEX));
        return inputs.merged()
                .map(column -> column.dropped(inputs.card(), dropped))
                .dividedBy(part.relatedTo(added));
    }

    @Override
    public Map<Property, Value> keeping(String field, Values written) {
        return field.equals(written.text(FIELD)) ? Map.of(KEEP_LIST, new Value.Text("true")) : Map.of();
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        CallChain step = code.chain("explode.Explode", code.text(values, FIELD), code.names(kept(input, values)));
        List<String> members = members(input, values).names();
        if (members.isEmpty()) {
            step.call("item", values.get(AS).isEmpty() ? JavaText.literal(DEFAULT_ITEM) : code.text(values, AS));
        } else {
            step.call("members", JavaText.literal(values.text(PREFIX)), code.names(members));
        }
        if (!values.get(INDEX).isEmpty()) {
            step.call("index", code.text(values, INDEX));
        }
        if (values.flag(KEEP_EMPTY)) {
            step.call("keepingEmpty");
        }
        return step.toString();
    }
}
