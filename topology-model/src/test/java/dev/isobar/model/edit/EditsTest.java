package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.edits;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.declaration.Value;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class EditsTest {
    @Provide
    Arbitrary<List<Edit>> anyEdits() {
        return edits();
    }

    @Property(seed = "1", tries = 200)
    void undoingEveryEditGivesTheFirstDrawingAndRedoingGivesTheLast(@ForAll("anyEdits") List<Edit> edits) {
        UndoHistory history = UndoHistory.of(flights());
        for (Edit edit : edits) {
            history = history.apply(edit);
        }
        Topology last = history.current();
        while (history.undoName().isPresent()) {
            history = history.undo();
        }
        assertThat(history.current()).isEqualTo(flights());
        while (history.redoName().isPresent()) {
            history = history.redo();
        }
        assertThat(history.current()).isEqualTo(last);
    }

    @Test
    void anEditThatChangesNothingIsNoUndoStep() {
        assertThat(UndoHistory.of(flights())
                        .apply(Edits.connect(wire("flights", "late")))
                        .undoName())
                .isEmpty();
    }

    @Test
    void renamingKeepsWiresAndPosition() {
        Topology renamed = edited(flights(), Edits.rename("late", "slow"));
        assertThat(renamed.wires()).extracting(Wire::id).contains(wire("flights", "slow"), wire("slow", "count"));
        assertThat(renamed.positions()).containsKey("slow").doesNotContainKey("late");
    }

    @Test
    void deletingAComponentTakesItsWires() {
        assertThat(edited(flights(), Edits.delete(Set.of("late"), Set.of())).wires())
                .extracting(Wire::id)
                .containsExactly(wire("count", "output"));
    }

    @Test
    void theGroupingFollowsTheKeyUnlessTheUserChoseOne() {
        Edit byDelay = Edits.setProperty("count", CountType.KEY, new Value.Names(List.of("delay")));
        Wire.Id input = wire("late", "count");
        Grouping global = Grouping.of(Grouping.Kind.GLOBAL);
        assertThat(edited(flights(), byDelay).wire(input).map(Wire::grouping))
                .contains(Grouping.fields(List.of("delay")));
        assertThat(edited(flights(), Edits.setGrouping(input, global), byDelay)
                        .wire(input)
                        .map(Wire::grouping))
                .contains(global);
    }
}
