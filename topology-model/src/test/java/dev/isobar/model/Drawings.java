package dev.isobar.model;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.sink.FileSinkType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Arrangement;
import dev.isobar.model.edit.Clippings;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.NoteEdits;
import dev.isobar.model.edit.Rewiring;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Topologies and edits for tests. */
public final class Drawings {
    public static final Schema FLIGHT = Schema.of(Field.of("delay", Type.LONG), Field.of("origin", Type.STRING));

    private Drawings() {}

    /** flights, late, count on 3 executors, output: in a row and free of problems. */
    public static Topology flights() {
        return edited(
                Topology.empty("flights"),
                add("flights", FileSourceType.TYPE),
                text("flights", FileSourceType.PATH, "in.csv"),
                Edits.setProperty("flights", FileSourceType.FIELDS, new Value.Fields(FLIGHT)),
                add("late", FilterType.TYPE),
                text("late", FilterType.CONDITION, "delay > 15"),
                add("count", CountType.TYPE),
                Edits.setProperty("count", CountType.KEY, new Value.Names(List.of("origin"))),
                Edits.setParallelism("count", 3, OptionalInt.empty()),
                add("output", FileSinkType.TYPE),
                text("output", FileSinkType.PATH, "out.jsonl"),
                Edits.connect(wire("flights", "late")),
                Edits.connect(wire("late", "count")),
                Edits.connect(wire("count", "output")));
    }

    public static Topology edited(Topology topology, Edit... edits) {
        return Stream.of(edits).reduce(Edit::then).orElseThrow().apply(topology);
    }

    public static Edit add(String id, ComponentType type) {
        return Edits.add(Component.of(id, type), new Position(0, 0));
    }

    public static Edit text(String id, Property property, String text) {
        return Edits.setProperty(id, property, new Value.Text(text));
    }

    public static Wire.Id wire(String from, String to) {
        return new Wire.Id(from, ComponentType.DEFAULT_STREAM, to);
    }

    private static Arbitrary<ConfigValue> configValues(Arbitrary<String> text) {
        Arbitrary<ConfigValue> scalar = Arbitraries.oneOf(
                text.map(ConfigValue.Text::new),
                Arbitraries.of("1", "-2.5", "true", "null").map(ConfigValue::ofBare),
                Arbitraries.of("1", "true").map(ConfigValue.Text::new));
        return Arbitraries.oneOf(
                scalar,
                scalar.list().ofMaxSize(2).map(ConfigValue.Items::new),
                Arbitraries.maps(text, scalar).ofMaxSize(2).map(ConfigValue.Entries::new));
    }

    private static Arbitrary<Type> types(int depth) {
        Arbitrary<Type> scalar = Arbitraries.of(Type.Scalar.values());
        if (depth == 0) {
            return scalar;
        }
        Arbitrary<Field> member = Combinators.combine(
                        Arbitraries.of("a", "größe", "no", "list", "_1"), types(depth - 1), Arbitraries.of(true, false))
                .as(Field::new);
        return Arbitraries.oneOf(
                scalar,
                member.<Type>map(item -> new Type.ListOf(item.type(), item.optional())),
                member.list()
                        .ofMinSize(1)
                        .ofMaxSize(3)
                        .uniqueElements(Field::name)
                        .<Type>map(Type.RecordOf::new));
    }

    /** Any edits of {@link #flights()}, with any characters in their text. */
    public static Arbitrary<List<Edit>> edits() {
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(12),
                Arbitraries.strings()
                        .withChars("ab \"'\\#:-,[]{}&*!|>%@`\n\t${}")
                        .ofMaxLength(8),
                Arbitraries.of("no", "010", "1e3", "null", "~", "zookeeper:2181", "größe", "${input}"));
        Arbitrary<String> id = Arbitraries.of("flights", "late", "count", "output", "x", "y z");
        Arbitrary<Field> field =
                Combinators.combine(text, types(3), Arbitraries.of(true, false)).as(Field::new);
        Arbitrary<Wire.Id> wire =
                Combinators.combine(id, Arbitraries.of("default", "errors"), id).as(Wire.Id::new);
        Arbitrary<Integer> note = Arbitraries.of(0, 1, 2);
        return Arbitraries.<Edit>oneOf(
                        Combinators.combine(id, Arbitraries.of(Catalog.BUILT_IN.types()))
                                .as(Drawings::add),
                        Combinators.combine(id, text).as(Edits::rename),
                        id.map(one -> Edits.delete(Set.of(one), Set.of())),
                        wire.map(Edits::connect),
                        wire.map(one -> Edits.setFusible(one, false)),
                        Combinators.combine(wire, wire).as(Rewiring::reconnect),
                        Combinators.combine(id, wire).as(Rewiring::splice),
                        Combinators.combine(Arbitraries.of(Arrangement.class), id.set())
                                .as(Arrangement::of),
                        Combinators.combine(id.set(), note.set())
                                .as((cards, notes) -> new Edit(
                                        "Duplicate",
                                        topology -> Clippings.paste(Clippings.copy(topology, cards, notes), 20, 40)
                                                .apply(topology))),
                        text.map(words -> NoteEdits.add(new Note(words, new Position(-20, 60)))),
                        Combinators.combine(note, text).as(NoteEdits::setText),
                        note.set().map(notes -> NoteEdits.move(notes, 20, -40)),
                        note.set().map(NoteEdits::delete),
                        Combinators.combine(
                                        wire,
                                        Arbitraries.of(Grouping.Kind.class),
                                        text.list().ofMaxSize(2))
                                .as((one, kind, fields) -> Edits.setGrouping(one, new Grouping(kind, fields))),
                        Combinators.combine(id, Arbitraries.integers().between(-9_999, 9_999))
                                .as((one, x) -> Edits.move(Map.of(one, new Position(x, -x)))),
                        Combinators.combine(id, Arbitraries.integers().between(1, 9))
                                .as((one, n) -> Edits.setParallelism(one, n, OptionalInt.of(10 - n))),
                        Combinators.combine(
                                        id,
                                        Arbitraries.of(FilterType.CONDITION, FileSinkType.PATH, FileSourceType.RATE),
                                        text)
                                .as(Drawings::text),
                        field.list()
                                .ofMaxSize(3)
                                .map(fields -> Edits.setProperty(
                                        "flights", FileSourceType.FIELDS, new Value.Fields(new Schema(fields)))),
                        Combinators.combine(id, field, text)
                                .as((one, target, java) -> Edits.setProperty(
                                        one,
                                        ComputeType.FORMULAS,
                                        new Value.Formulas(List.of(new Value.Formula(target, java))))),
                        Arbitraries.maps(text, text).ofMaxSize(2).map(Edits::setParameters),
                        Combinators.combine(
                                        id.optional(), text, configValues(text).optional())
                                .as(Edits::setConfig),
                        Combinators.combine(wire, text)
                                .as((one, name) -> Edits.setGrouping(one, Grouping.custom(name))),
                        Arbitraries.of(Settings.Setting.class)
                                .map(setting -> Edits.setConfig(
                                        Optional.empty(), setting.key(), Optional.of(new ConfigValue.Whole(7)))))
                .list()
                .ofMaxSize(25);
    }
}
