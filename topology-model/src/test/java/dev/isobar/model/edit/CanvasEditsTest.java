package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Grouping;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.shape.RouteType;
import dev.isobar.model.declaration.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CanvasEditsTest {
    private static final Grouping GLOBAL = Grouping.of(Grouping.Kind.GLOBAL);

    @Test
    void aChosenGroupingGoesWithItsWireAndAnAutomaticOneIsChosenAgain() {
        Topology chosen = edited(
                flights(),
                Edits.setGrouping(wire("flights", "late"), GLOBAL),
                Rewiring.reconnect(wire("flights", "late"), wire("flights", "output")));
        Topology automatic = edited(flights(), Rewiring.reconnect(wire("late", "count"), wire("late", "output")));

        assertThat(chosen.wire(wire("flights", "output")).map(Wire::grouping)).contains(GLOBAL);
        assertThat(automatic.wire(wire("late", "output")).map(Wire::grouping)).contains(Grouping.SHUFFLE);
        assertThat(automatic.wire(wire("late", "count"))).isEmpty();
    }

    @Test
    void reconnectingOntoAnotherWireLosesNeither() {
        assertThat(edited(flights(), Rewiring.reconnect(wire("flights", "late"), wire("late", "count"))))
                .isEqualTo(flights());
    }

    @Test
    void aSplicedBoltLeavesTheGroupingWithTheBoltThatNeedsIt() {
        Topology spliced =
                edited(flights(), add("early", FilterType.TYPE), Rewiring.splice("early", wire("late", "count")));

        assertThat(spliced.wires())
                .hasSize(4)
                .contains(
                        new Wire("late", "default", "early", Grouping.SHUFFLE),
                        new Wire("early", "default", "count", Grouping.fields(List.of("origin"))));
    }

    @Test
    void aSpliceKeepsTheOrderOfABoltsInputs() {
        Topology spliced = edited(
                flights(),
                Edits.connect(wire("flights", "count")),
                add("early", FilterType.TYPE),
                Rewiring.splice("early", wire("late", "count")));

        assertThat(spliced.inputs().get("count")).extracting(Wire::from).containsExactly("early", "flights");
    }

    @Test
    void wiresFollowAStreamThatIsRenamed() {
        Function<String, Edit> routeTo =
                name -> Edits.setProperty("route", RouteType.ROUTES, new Value.Rows(List.of(Map.of("stream", name))));

        Topology renamed = edited(
                flights(),
                add("route", RouteType.TYPE),
                routeTo.apply("slow"),
                Edits.connect(new Wire.Id("route", "slow", "output")),
                routeTo.apply("late"));

        assertThat(renamed.wires())
                .filteredOn(wire -> wire.from().equals("route"))
                .extracting(Wire::stream)
                .containsExactly("late");
    }

    @Test
    void aClippingTakesItsInnerWiresAndItsParametersAndIsPastedUnderFreeNames() {
        Topology source = edited(
                flights(),
                Edits.setParameters(Map.of("limit", "15", "other", "x")),
                text("late", FilterType.CONDITION, "delay > ${limit}"));

        Topology pasted =
                edited(flights(), Clippings.paste(Clippings.copy(source, Set.of("late", "count"), Set.of()), 20, 40));

        assertThat(pasted.parameters()).isEqualTo(Map.of("limit", "15"));
        assertThat(pasted.wires())
                .hasSize(4)
                .contains(new Wire("late-2", "default", "count-2", Grouping.fields(List.of("origin"))));
        assertThat(pasted.positions()).containsEntry("late-2", new Position(20, 40));
    }

    @Test
    void aCopyKeepsAParameterThatIsUsedOnlyAsText() {
        Topology source = edited(
                flights(),
                Edits.setParameters(Map.of("code", "007", "other", "x")),
                text("late", FilterType.CONDITION, "origin == \"${text:code}\""));

        assertThat(Clippings.copy(source, Set.of("late"), Set.of()).parameters())
                .isEqualTo(Map.of("code", "007"));
    }

    @Test
    void cardsAreAlignedWithTheFirstAndSpreadBetweenTheOuterOnes() {
        Set<String> three = Set.of("flights", "late", "count");

        Topology tidy = edited(
                flights(),
                Edits.move(Map.of(
                        "flights", new Position(0, 40), "late", new Position(100, 0), "count", new Position(600, 90))),
                Arrangement.ROW.of(three),
                Arrangement.ACROSS.of(three));

        assertThat(tidy.positions())
                .containsAllEntriesOf(Map.of(
                        "late", new Position(300, 40), "count", new Position(600, 40), "output", new Position(0, 0)));
    }
}
