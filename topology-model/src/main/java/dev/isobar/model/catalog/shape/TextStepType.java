package dev.isobar.model.catalog.shape;

import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** A step that takes a text apart. */
abstract class TextStepType extends StatelessStepType {
    public static final Property FIELD = Property.required(
                    "field", "Text field", Kind.INPUT_FIELD, "The field to take apart.")
            .accepting(Type.Kind.STRING);
    public static final Property KEEP = Property.optional(
            "keep-text", "Keep the text", Kind.FLAG, "Passes the text field on too. The other fields always are.");

    TextStepType(String id, String name, String icon, String summary, String help, List<Property> properties) {
        super(id, name, icon, summary, help, properties);
    }

    /** The property that names the field to take apart. */
    Property source() {
        return FIELD;
    }

    /** The fields that it makes of the text. */
    abstract Schema added(Values values);

    /** The input's fields that no new one replaces, then the new ones. */
    @Override
    public Schema output(Schema input, Values values) {
        return new Schema(
                Stream.concat(input.select(kept(input, values)).fields().stream(), added(values).fields().stream())
                        .toList());
    }

    /** A step that makes several tuples of one must override this. */
    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        Schema added = added(values);
        List<String> dropped = droppedFields(inputs.schema(), values).stream()
                .filter(name -> added.field(name).isEmpty())
                .toList();
        return inputs.merged()
                .map(column -> column.computed(inputs.card(), added.names(), List.of(values.text(source())))
                        .dropped(inputs.card(), dropped));
    }

    /** The input's fields whose values are not passed on. */
    List<String> droppedFields(Schema input, Values values) {
        Set<String> kept = Set.copyOf(kept(input, values));
        return input.names().stream().filter(name -> !kept.contains(name)).toList();
    }

    @Override
    public Map<Property, Value> keeping(String field, Values written) {
        return field.equals(written.text(source())) ? Map.of(KEEP, new Value.Text("true")) : Map.of();
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        input.field(values.text(source()))
                .filter(field -> field.type() != Type.STRING)
                .ifPresent(field ->
                        fault.accept(source(), "It needs a string, and " + field.name() + " is a " + field.type()));
    }

    /** The number of the expression's groups, unless it has a fault. */
    static OptionalInt checkPattern(Property pattern, Values values, BiConsumer<Property, String> fault) {
        try {
            return OptionalInt.of(
                    Pattern.compile(values.text(pattern)).matcher("").groupCount());
        } catch (PatternSyntaxException e) {
            fault.accept(
                    pattern, e.getDescription() + (e.getIndex() < 0 ? "" : ", at character " + (e.getIndex() + 1)));
            return OptionalInt.empty();
        }
    }

    static String regex(Property pattern, Values values, Code code) {
        return code.builtIn("text.Regex") + ".of(" + code.text(values, pattern) + ")";
    }

    /** A Java expression that makes its {@code TextField}. */
    String textField(Schema input, Values values, Code code) {
        return code.create("text.TextField", code.text(values, source()), code.names(kept(input, values)));
    }

    private List<String> kept(Schema input, Values values) {
        Schema added = added(values);
        return input.names().stream()
                .filter(name ->
                        added.field(name).isEmpty() && (values.flag(KEEP) || !name.equals(values.text(source()))))
                .toList();
    }
}
