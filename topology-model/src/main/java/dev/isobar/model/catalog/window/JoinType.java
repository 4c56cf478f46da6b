package dev.isobar.model.catalog.window;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.InputSides;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.meaning.ResultWindow;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class JoinType extends DeclaredType implements BuiltInWindowedType {
    /** Limits the unique keys that are tracked, since each join in a chain multiplies their number. */
    private static final int MAX_KEYS = 64;

    public static final Property UNMATCHED = Property.choice(
            "unmatched",
            "Keep unmatched of",
            List.of("none", "first", "second", "both"),
            "The inputs whose tuples are emitted even with no partner. The first input is the one that was wired first.");

    public static final Property ONLY_UNMATCHED = Property.optional(
            "only-unmatched",
            "Only the unmatched",
            Property.Kind.FLAG,
            "Emits no pairs, as for orders with no payment. The unmatched tuples of one input have only that input's fields.");

    public static final JoinType TYPE = new JoinType();

    private JoinType() {
        super(
                "join",
                "Windowed join",
                Role.STEP,
                "fth-git-merge",
                "Pairs two streams by key",
                "Emits each pair of tuples, one from each input, that have the same key in one window, or within"
                        + " an interval. Both inputs need the key and the event time under the same names, and must differ in their"
                        + " other fields. A key with a field that is missing, empty or only spaces matches nothing. It"
                        + " keeps every tuple until its window or interval closes."
                        + ReplayHelp.COUNTED_ONCE,
                List.of(
                        WindowProperties.KEY,
                        UNMATCHED,
                        ONLY_UNMATCHED,
                        WindowProperties.WINDOW,
                        WindowProperties.ZONE,
                        WindowProperties.WITHIN,
                        WindowProperties.TIME,
                        WindowProperties.LATENESS));
    }

    @Override
    public boolean hasSides() {
        return true;
    }

    @Override
    public Schema output(String stream, Schema input, Values values) {
        return stream.equals(LATE_STREAM) ? joined(values, "both") : output(input, values);
    }

    @Override
    public Schema output(Schema input, Values values) {
        return WindowProperties.withBounds(passedOn(values), values);
    }

    private static Schema passedOn(Values values) {
        return onlySide(values).map(InputSides.in(values)::get).orElseGet(() -> joined(values, values.text(UNMATCHED)));
    }

    /** The index of an input, if it emits nothing but that input's unmatched tuples. */
    private static Optional<Integer> onlySide(Values values) {
        return Optional.of(List.of("first", "second").indexOf(values.text(UNMATCHED)))
                .filter(side -> values.flag(ONLY_UNMATCHED)
                        && side >= 0
                        && side < InputSides.in(values).size());
    }

    /** The first input's fields, then the second's own. Those that a kept tuple lacks are optional. */
    private static Schema joined(Values values, String kept) {
        List<Schema> sides = InputSides.in(values);
        Schema first = sides.isEmpty() ? Schema.EMPTY : sides.get(0);
        Schema second = sides.size() < 2 ? Schema.EMPTY : sides.get(1);
        boolean firstAlone = kept.matches("first|both");
        boolean secondAlone = kept.matches("second|both");
        Stream<Field> ofFirst =
                first.fields().stream().map(field -> optionalIf(secondAlone && mayLack(second, field.name()), field));
        Stream<Field> ofSecond = second.fields().stream()
                .filter(field -> first.field(field.name()).isEmpty())
                .map(field -> optionalIf(firstAlone, field));
        return new Schema(Stream.concat(ofFirst, ofSecond).toList());
    }

    private static boolean mayLack(Schema side, String name) {
        return side.field(name).map(Field::optional).orElse(true);
    }

    private static Field optionalIf(boolean mayBeMissing, Field field) {
        return new Field(field.name(), field.type(), field.optional() || mayBeMissing);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        WindowProperties.check(input, values, fault);
        if (values.isSet(WindowProperties.WITHIN) && !values.isSet(WindowProperties.TIME)) {
            fault.accept(
                    WindowProperties.TIME,
                    "\"Within\" needs an event time, since two inputs do not arrive in the order in which they happened");
        }
        if (values.flag(ONLY_UNMATCHED) && values.isDefault(UNMATCHED)) {
            fault.accept(UNMATCHED, "It emits only unmatched tuples, and keeps none. Choose first, second or both");
        }
        faultInSides(InputSides.in(values), values).ifPresent(why -> fault.accept(WindowProperties.KEY, why));
    }

    private Optional<String> faultInSides(List<Schema> sides, Values values) {
        if (sides.size() != 2
                || Set.copyOf(sides.get(0).names())
                        .equals(Set.copyOf(sides.get(1).names()))) {
            return Optional.of("A join needs two inputs that differ in their fields. "
                    + (sides.size() > 2 ? "It has more" : "Wire another, or rename the fields of one"));
        }
        Schema first = sides.get(0);
        Schema second = sides.get(1);
        List<String> needed = Stream.concat(values.names(WindowProperties.KEY).stream(), timeField(values).stream())
                .toList();
        for (Field field : first.fields()) {
            Optional<Field> other = second.field(field.name());
            boolean bound = field.equals(WindowProperties.START) || field.equals(WindowProperties.END);
            if (needed.contains(field.name()) || (bound && other.isPresent())) {
                if (other.filter(found -> found.type().equals(field.type())).isEmpty()) {
                    return Optional.of("Both inputs need the field " + field + ", and the second has (" + second
                            + "). Put a \"Select and rename\" before it");
                }
            } else if (other.isPresent()) {
                String remedy =
                        field.type() == Type.TIMESTAMP && timeField(values).isEmpty()
                                ? "Choose it as the event time, or rename one with \"Select and rename\""
                                : "Rename one with \"Select and rename\", or add it to the key";
                return Optional.of(
                        "Both inputs have the field " + field.name() + ", and a pair can have only one. " + remedy);
            }
        }
        return Optional.empty();
    }

    /** Rows are kept as lists of values, so each input's fields and their order matter. */
    @Override
    public StateSignature signature(Schema input, Values values) {
        List<Schema> sides = InputSides.in(values);
        return WindowProperties.signature(input, values)
                .with("first input", StateSignature.of(sides.get(0)))
                .with("second input", StateSignature.of(sides.get(1)));
    }

    @Override
    public Meaning.Results results(InputMeanings inputs, Values values) {
        List<Schema> sides = InputSides.in(values);
        Optional<ResultWindow> window = takesWholeInput(values)
                ? WindowResults.earlier(inputs)
                : WindowResults.ofRows(inputs, passedOn(values).names(), values);
        Optional<Integer> onlySide = onlySide(values);
        if (onlySide.isPresent() && inputs.meanings().size() == 2) {
            Meaning side = inputs.meanings().get(onlySide.get());
            return new Meaning.Results(
                    inputs.card(), side instanceof Meaning.Results ? side.keys() : List.of(), window);
        }
        // A pair's unique key is the keys of both its halves. Plain records have no known key.
        boolean known = sides.size() == 2
                && inputs.meanings().size() == 2
                && inputs.meanings().stream()
                        .allMatch(side ->
                                side instanceof Meaning.Results && !side.keys().isEmpty());
        List<List<ResultColumn>> keys =
                known ? pairs(inputs.meanings().get(0), inputs.meanings().get(1)) : List.of();
        return new Meaning.Results(inputs.card(), keys, window);
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        if (stream.equals(LATE_STREAM)) {
            return Meaning.UNKNOWN;
        }
        if (values.isSet(WindowProperties.WITHIN)) {
            // Its results belong to no window.
            return inputs.merged().equals(Meaning.RECORDS) ? Meaning.RECORDS : Meaning.UNKNOWN;
        }
        return results(inputs, values);
    }

    private static List<List<ResultColumn>> pairs(Meaning first, Meaning second) {
        return first.keys().stream()
                .flatMap(one -> second.keys().stream()
                        .map(other -> Stream.concat(one.stream(), other.stream())
                                .distinct()
                                .toList()))
                .limit(MAX_KEYS)
                .toList();
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String[] arguments = {
            code.names(InputSides.in(values).get(0).names()),
            code.names(InputSides.in(values).get(1).names()),
            code.builtIn("join.Join") + ".Unmatched." + values.enumConstant(UNMATCHED)
        };
        String summary = values.flag(ONLY_UNMATCHED)
                ? code.builtIn("join.Join") + ".onlyUnmatched(" + String.join(", ", arguments) + ")"
                : code.create("join.Join", arguments);
        return WindowProperties.step(values, summary, code);
    }
}
