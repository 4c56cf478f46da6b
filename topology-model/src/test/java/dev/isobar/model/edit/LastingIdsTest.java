package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Component;
import dev.isobar.model.Drawings;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LastingIdsTest {
    private static final Topology RENAMED =
            edited(flights(), Edits.rename("count", "tally"), Edits.rename("tally", "totals"));

    private static String lastingId(Topology topology, String card) {
        return topology.component(card).orElseThrow().lastingId();
    }

    private static Topology parse(String text) throws Exception {
        return TopologyFile.parse(Path.of("flights.topology.yaml"), text).topology();
    }

    @Test
    void aRenamedCardKeepsItsFirstNameInTheFileUntilItIsRenamedBack() throws Exception {
        assertThat(TopologyFile.spell(RENAMED)).contains("  totals:\n    type: count\n    lasting-id: count\n");
        assertThat(parse(TopologyFile.spell(RENAMED))).isEqualTo(RENAMED);
        assertThat(edited(RENAMED, Edits.rename("totals", "count"))).isEqualTo(flights());
    }

    @Test
    void aCardThatNeverHasCheckpointsLeavesNoTraceOfARename() {
        assertThat(TopologyFile.spell(edited(flights(), Edits.rename("late", "slow"))))
                .doesNotContain("lasting-id");
    }

    @Test
    void aNewCardWithTheOldNameAndACopyGetIdsOfTheirOwn() {
        Edit paste = Clippings.paste(Clippings.copy(RENAMED, Set.of("totals"), Set.of()), 0, 0);

        assertThat(lastingId(edited(RENAMED, add("count", CountType.TYPE)), "count"))
                .isEqualTo("count-2");
        assertThat(lastingId(edited(RENAMED, paste), "totals-2")).isEqualTo("totals-2");
        assertThat(lastingId(edited(RENAMED, Edits.delete(Set.of("totals"), Set.of()), paste), "totals"))
                .as("cut and pasted")
                .isEqualTo("count");
    }

    @Test
    void twoCardsWithOneIdAreAnError() throws Exception {
        Topology twins = parse(TopologyFile.spell(RENAMED).replace("lasting-id: count", "lasting-id: output"));

        assertThat(Checker.check(twins, Bindings.defaults(Path.of(""))).problems())
                .filteredOn(Problem::isError)
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .startsWith("It shares the lasting id output with totals");
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        return Drawings.edits();
    }

    @Property(seed = "13", tries = 200)
    void noEditsGiveTwoCardsOneId(@ForAll("edits") List<Edit> edits) {
        Topology topology = RENAMED;
        for (Edit edit : edits) {
            topology = edit.apply(topology);
        }

        assertThat(topology.components())
                .filteredOn(Component::mayHaveCheckpoints)
                .extracting(Component::lastingId)
                .doesNotHaveDuplicates();
    }
}
