package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class QuickFixesTest {
    private static CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of("")));
    }

    private static List<String> fixesAfter(Edit mistake) {
        CheckedTopology checked = check(edited(flights(), mistake));
        return QuickFixes.of(checked, checked.problems().get(0), QuickFixesTest::check).stream()
                .map(Edit::name)
                .toList();
    }

    @Test
    void theFirstOfferIsTheOneThatKeepsTheUsersIntent() {
        assertThat(fixesAfter(Edits.setGrouping(wire("late", "count"), Grouping.SHUFFLE)))
                .startsWith("Use the grouping fields: origin")
                .doesNotContain("Use the grouping direct");
        assertThat(fixesAfter(Edits.setGrouping(wire("flights", "late"), Grouping.fields(List.of("orign")))))
                .startsWith("Use the grouping fields: origin");
        assertThat(fixesAfter(Edits.setProperty("count", CountType.KEY, new Value.Names(List.of("Origin")))))
                .containsExactly("Change Origin to origin");
        assertThat(fixesAfter(Edits.setParallelism("output", 2, OptionalInt.empty())))
                .containsExactly("Use 1 executor");
        assertThat(fixesAfter(Edits.connect(new Wire.Id("late", "status", "output"))))
                .startsWith("Use the stream default");
        assertThat(fixesAfter(text("flights", FileSourceType.RATE, "${rate}")))
                .containsExactly("Add the parameter rate");
    }
}
