package dev.isobar.model.check;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Component;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.connectors.WebFeedType;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.edit.Edits;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CaveatsTest {
    private static CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of("")));
    }

    private static Map<String, String> labels(CheckedTopology checked) {
        Map<String, String> labels = new HashMap<>();
        checked.components()
                .forEach((id, card) -> checked.caveat(card).ifPresent(cost -> labels.put(id, cost.label())));
        return labels;
    }

    @Test
    void everySourceEitherHasPositionsOrSaysWhatACrashCosts() {
        for (ComponentType type : Catalog.BUILT_IN.types()) {
            Values values = Component.of("any", type).written();
            if (type.about().role() == ComponentType.Role.SOURCE) {
                assertThat(type.caveat(values).isPresent())
                        .as(type.about().id())
                        .isNotEqualTo(type.hasPositions(values));
            }
        }
    }

    @Test
    void atMostOnceIsSaidOnTheSourcesThatHaveNothingWorseToSay() {
        Topology withFeed = edited(flights(), add("feed", WebFeedType.TYPE));

        assertThat(labels(check(withFeed))).isEqualTo(Map.of("feed", "A crash loses messages"));
        assertThat(labels(check(edited(withFeed, Edits.setGuarantee(Settings.Guarantee.AT_MOST_ONCE)))))
                .isEqualTo(Map.of("feed", "A crash loses messages", "flights", "At most once"));
    }

    @Test
    void aDeeperCheckCanAddOneThatIsNoProblem() {
        CheckedTopology checked = check(flights()).withCaveats(Map.of("late", new Caveat("Unanchored", "It is.")));

        assertThat(labels(checked)).isEqualTo(Map.of("late", "Unanchored"));
        assertThat(checked.problems()).isEmpty();
    }
}
