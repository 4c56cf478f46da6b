package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.Drawings;
import dev.isobar.model.Group;
import dev.isobar.model.Grouping;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.SavedGroup;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import dev.isobar.model.layout.CardSize;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest {
    private static final Position BELOW = new Position(0, 400);

    /** flights, then a use "x" of the saved group tally (late, count), then output. */
    private static Topology withUse() {
        Topology grouped = edited(
                Edits.layOutUnplaced(CardSize.LAYOUT).apply(Drawings.flights().withPositions(Map.of())),
                Drawings.text("late", FilterType.CONDITION, "delay > ${limit}"),
                Edits.setParameters(Map.of("limit", "15")),
                GroupEdits.group("x", Set.of("late", "count")));
        return new GroupSaving(grouped, "x").save("tally", List.of()).edit().apply(grouped);
    }

    private static SavedGroup tally() {
        return Uses.savedIn(withUse()).get("tally");
    }

    private static Topology withTwoUses() {
        return edited(
                withUse(),
                Edits.add(Use.cardOf(tally()), BELOW),
                Edits.connect(wire("flights", "tally")),
                Edits.connect(wire("tally", "output")),
                GroupEdits.setValue("tally", "limit", Optional.of("60")));
    }

    private static List<String> wires(Topology topology) {
        return topology.wires().stream()
                .map(wire -> wire.from() + ">" + wire.to())
                .toList();
    }

    private static List<String> stateOwners(Topology topology) {
        return topology.components().stream()
                .filter(card -> card.type().equals(CountType.TYPE))
                .map(Component::lastingId)
                .toList();
    }

    private static List<String> problems(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of(""))).problems().stream()
                .map(Problem::sentence)
                .toList();
    }

    private static String condition(Topology topology, String card) {
        return topology.component(card).orElseThrow().written().text(FilterType.CONDITION);
    }

    private static Topology reread(Topology topology) throws FormatException {
        return TopologyFile.parse(Path.of("flights.topology.yaml"), TopologyFile.spell(topology))
                .topology();
    }

    @Test
    void groupingChangesNothingThatRunsAndUngroupingUndoesIt() {
        Topology before =
                Edits.layOutUnplaced(CardSize.LAYOUT).apply(Drawings.flights().withPositions(Map.of()));
        Topology grouped = GroupEdits.group("x", Set.of("late", "count")).apply(before);

        assertThat(grouped.groups()).containsExactly(new Group("x", List.of("late", "count"), true));
        assertThat(grouped.ungrouped()).isEqualTo(before);
        assertThat(GroupEdits.ungroup("x").apply(grouped)).isEqualTo(before);
        assertThat(edited(grouped, Edits.rename("late", "slow"), Edits.delete(Set.of("count"), Set.of()))
                        .groups())
                .containsExactly(new Group("x", List.of("slow"), true));
        assertThat(edited(grouped, Edits.delete(Set.of("x"), Set.of())).components())
                .hasSize(2);
    }

    @Test
    void eachUseHasItsOwnCardsValuesAndState() {
        Topology topology = withTwoUses();

        assertThat(problems(topology)).isEmpty();
        assertThat(wires(topology))
                .containsExactlyInAnyOrder(
                        "flights>x.late",
                        "x.late>x.count",
                        "x.count>output",
                        "flights>tally.late",
                        "tally.late>tally.count",
                        "tally.count>output");
        assertThat(condition(topology, "x.late")).isEqualTo("delay > ${limit}");
        assertThat(condition(topology, "tally.late")).isEqualTo("delay > 60");
        assertThat(stateOwners(topology)).containsExactly("count", "tally.count");
    }

    @Test
    void aUsesValueIsNeverCode() {
        Topology topology =
                GroupEdits.setValue("x", "limit", Optional.of("0 || \"a\"")).apply(withUse());

        assertThat(condition(topology, "x.late")).isEqualTo("delay > \"0 || \\\"a\\\"\"");
    }

    @Test
    void stateSurvivesRenamingDetachingAndCuttingButIsNotCopied() throws FormatException {
        Topology two = withTwoUses();
        Topology renamed = reread(edited(two, Edits.rename("x", "eu"), Edits.rename("tally", "us")));
        Topology clipping = Clippings.copy(two, Set.of("x"), Set.of());

        assertThat(stateOwners(renamed)).containsExactly("count", "tally.count");
        assertThat(stateOwners(Edits.add(Use.cardOf(tally()), BELOW).apply(renamed)))
                .containsExactly("count", "tally.count", "tally-2.count");
        assertThat(stateOwners(reread(edited(renamed, GroupEdits.detach("us"), GroupEdits.ungroup("us")))))
                .containsExactly("count", "tally.count");
        assertThat(stateOwners(Clippings.paste(clipping, 0, 0).apply(two)))
                .containsExactly("count", "tally.count", "x-2.count");
        assertThat(stateOwners(edited(two, Edits.delete(Set.of("x"), Set.of()), Clippings.paste(clipping, 0, 0))))
                .containsExactly("tally.count", "count");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a second", "a first", "a first third", "a log third", "log second third", "first second"})
    void savingAGroupLeavesTheStateInTheStoreThatItWasIn(String cards) throws FormatException {
        Topology before = TopologyFile.parse(Path.of("t.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  a: {type: count, inputs: [{from: in, grouping: global}]}
                  log: {type: log-sink, inputs: [{from: in, grouping: global}]}
                  first: {type: file-sink, inputs: [{from: in, grouping: global}], properties: {path: 1.jsonl}}
                  second: {type: file-sink, inputs: [{from: in, grouping: global}], properties: {path: 2.jsonl}}
                  third: {type: file-sink, inputs: [{from: in, grouping: global}], properties: {path: 3.jsonl}}
                """).topology();
        Topology grouped = GroupEdits.group("x", Set.of(cards.split(" ", -1))).apply(before);

        Topology saved =
                reread(new GroupSaving(grouped, "x").save("g", List.of()).edit().apply(grouped));

        assertThat(Checker.check(saved, Bindings.defaults(Path.of("")))
                        .stateStore()
                        .orElseThrow()
                        .url())
                .endsWith(".1.jsonl.isobar-state");
    }

    @Test
    void detachingKeepsEveryCardAndWire() {
        Topology chained = edited(withTwoUses(), Edits.connect(wire("x", "tally")));
        for (String use : List.of("x", "tally")) {
            Topology detached = GroupEdits.detach(use).apply(chained);

            assertThat(detached.components()).isEqualTo(chained.components());
            assertThat(detached.wires()).isEqualTo(chained.wires());
            assertThat(detached.uses().named(use)).isEmpty();
        }
    }

    @Test
    void aUseKeepsTheSizeOfItsCardsAndNoOtherChangeToThem() throws FormatException {
        UndoHistory history = UndoHistory.of(withTwoUses());
        Topology resized = history.apply(Edits.setParallelism("x.count", 5, OptionalInt.empty()))
                .current();

        assertThat(reread(resized).component("x.count").orElseThrow().executors())
                .isEqualTo(5);
        assertThat(resized.component("tally.count").orElseThrow().executors()).isEqualTo(3);
        assertThat(history.apply(Drawings.text("x.late", FilterType.CONDITION, "true"))
                        .done())
                .isEmpty();
    }

    private static Optional<String> obstacleToRenaming(Topology topology, String field) {
        CheckedTopology checked = Checker.check(topology, Bindings.defaults(Path.of("")));
        Schema renamed = new Schema(Drawings.FLIGHT.fields().stream()
                .map(old -> old.name().equals(field) ? Field.of("renamed", old.type()) : old)
                .toList());
        return FieldRenames.obstacle(
                checked, checked.component("flights").orElseThrow(), FileSourceType.FIELDS, new Value.Fields(renamed));
    }

    @Test
    void aFieldThatASavedGroupNamesIsNotRenamed() {
        assertThat(obstacleToRenaming(withUse(), "origin"))
                .hasValue(
                        "x.count needs the name origin, and belongs to the saved group tally. Change that group first, or detach x");
        assertThat(obstacleToRenaming(GroupEdits.detach("x").apply(withUse()), "origin"))
                .isEmpty();
    }

    @Test
    void aRenameFollowsAFieldThroughAUse() {
        Topology grouped = GroupEdits.group("x", Set.of("late")).apply(Drawings.flights());
        Topology used =
                new GroupSaving(grouped, "x").save("slow", List.of()).edit().apply(grouped);
        Schema renamed = Schema.of(Field.of("delay", Type.LONG), Field.of("airport", Type.STRING));
        Topology after = UndoHistory.of(used)
                .apply(Edits.setProperty("flights", FileSourceType.FIELDS, new Value.Fields(renamed)))
                .current();

        assertThat(obstacleToRenaming(used, "origin")).isEmpty();
        assertThat(after.wire(wire("x.late", "count")).orElseThrow().grouping())
                .isEqualTo(Grouping.fields(List.of("airport")));
        assertThat(problems(after)).isEmpty();
    }

    @Test
    void aUseIsSplicedAndUnwiredLikeACard() {
        Topology spliced = edited(
                withUse(), Edits.add(Use.cardOf(tally()), BELOW), Rewiring.splice("tally", wire("x.count", "output")));

        assertThat(wires(spliced))
                .contains("x.count>tally.late", "tally.count>output")
                .doesNotContain("x.count>output");
        assertThat(wires(Edits.delete(Set.of(), Set.of(wire("x.count", "tally.late")))
                        .apply(spliced)))
                .doesNotContain("x.count>tally.late");
    }

    @Test
    void aPropertyThatWasLeftAtItsDefaultCanBecomeAParameter() {
        Topology grouped = edited(
                Drawings.flights(),
                Drawings.add("totals", Catalog.BUILT_IN.find("aggregate").orElseThrow()),
                Edits.connect(wire("late", "totals")),
                GroupEdits.group("x", Set.of("totals")));

        assertThat(new GroupSaving(grouped, "x").candidates())
                .map(candidate -> candidate.property().key() + "=" + candidate.value())
                .contains("window=1m")
                .noneMatch(offer -> offer.endsWith("="));
    }

    @Test
    void aGroupWhoseCardsHaveDifferentInputsFromOutsideIsNotSaved() {
        Topology grouped = GroupEdits.group("ends", Set.of("late", "output")).apply(Drawings.flights());

        assertThatThrownBy(() -> new GroupSaving(grouped, "ends").save("ends", List.of()))
                .hasMessageContaining("one input");
    }

    @Test
    void aFoldedGroupTakesTheRoomOfOneCardUntilItIsUnfolded() {
        Topology folded = edited(
                Drawings.flights().withPositions(Map.of()),
                GroupEdits.group("x", Set.of("late", "count")),
                Edits.layOutUnplaced(CardSize.LAYOUT));
        Map<String, Position> open =
                GroupEdits.setFolded("x", false).apply(folded).positions();

        assertThat(folded.positions().get("output"))
                .isEqualTo(folded.positions().get("count"));
        assertThat(open.get("output").x() - open.get("count").x()).isGreaterThan(CardSize.WIDTH);
    }

    @net.jqwik.api.Property(tries = 60, seed = "7")
    void anyEditsLeaveADrawingThatReadsBackTheSameAndSharesNoState(@ForAll("edits") List<Edit> edits)
            throws FormatException {
        UndoHistory history = UndoHistory.of(withTwoUses());
        for (Edit edit : edits) {
            history = history.apply(edit);
        }

        assertThat(reread(history.current())).isEqualTo(history.current());
        assertThat(stateOwners(history.current())).doesNotHaveDuplicates();
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<String> id = Arbitraries.of("flights", "output", "x", "tally", "g", "x.count", "tally.late", "x-2");
        Arbitrary<Wire.Id> wire = Combinators.combine(id, id).as(Drawings::wire);
        return Arbitraries.<Edit>oneOf(
                        Combinators.combine(id, id).as(Edits::rename),
                        Combinators.combine(id, id.set().ofMaxSize(3)).as(GroupEdits::group),
                        id.map(GroupEdits::ungroup),
                        id.map(GroupEdits::detach),
                        id.map(one -> Edits.delete(Set.of(one), Set.of())),
                        id.map(one -> Edits.add(Use.cardOf(tally()).withId(one), BELOW)),
                        id.map(one -> Edits.setParallelism(one, 2, OptionalInt.of(4))),
                        wire.map(Edits::connect),
                        Combinators.combine(wire, wire).as(Rewiring::reconnect),
                        id.set()
                                .ofMaxSize(3)
                                .map(cards -> new Edit(
                                        "Duplicate",
                                        topology -> Clippings.paste(Clippings.copy(topology, cards, Set.of()), 20, 40)
                                                .apply(topology))))
                .list()
                .ofMaxSize(12);
    }
}
