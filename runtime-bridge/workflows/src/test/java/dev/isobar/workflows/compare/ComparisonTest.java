package dev.isobar.workflows.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.diff.TopologyDiff;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static TopologyDiff.Change<String> change(String key, String before, String after) {
        return new TopologyDiff.Change<>(key, Optional.ofNullable(before), Optional.of(after));
    }

    @Test
    void showsWhatChangedInSettingsAndCardsButNoSecret() {
        List<TopologyDiff.Change<String>> changes = List.of(
                change("db.password", "first", "second"),
                change("api-key", null, "abcdef"),
                change("url", "redis://ann:first@one", "redis://ann:second@two"),
                change("size", "1", "2"));
        Comparison comparison = new Comparison(
                null,
                null,
                null,
                new TopologyDiff<>(
                        Map.of("save", new TopologyDiff.ComponentChange(TopologyDiff.Kind.CHANGED, changes)),
                        List.of(),
                        changes),
                Map.of(),
                List.of(),
                List.of());

        assertThat(comparison.others())
                .containsExactly(
                        "db.password: a secret in it changed",
                        "api-key: not set → ***",
                        "url: redis://ann:***@one → redis://ann:***@two",
                        "size: 1 → 2")
                .isEqualTo(comparison.cards().get("save").details());
    }
}
