package dev.isobar.engine.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.engine.deployment.Manifest.Card;
import dev.isobar.engine.deployment.Manifest.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CarryoverTest {
    private static Card source(String name, String topic) {
        return new Card(name, name, Role.SOURCE, Map.of("topic", topic), List.of());
    }

    private static Card window(String name, String id, String length, String source) {
        return new Card(name, id, Role.STATEFUL, Map.of("window", length), List.of(source));
    }

    private static Carryover to(Card... cards) {
        Manifest before = new Manifest("", List.of(source("in", "orders"), window("sums", "sums", "1m", "in")));
        return Carryover.between(Manifest.parse(before.text()).orElseThrow(), new Manifest("", List.of(cards)));
    }

    @Test
    void aRenamedCardKeepsItsStateAndAnAddedOneStartsWithNone() {
        assertThat(to(
                        source("in", "orders"),
                        window("totals", "sums", "1m", "in"),
                        window("sums", "sums-2", "1m", "in")))
                .isEqualTo(new Carryover(Map.of("in", "in", "totals", "sums"), List.of()));
    }

    @Test
    void cardsThatWereRenamedInATextEditorAreKnownByWhatTheyAre() {
        assertThat(to(source("orders", "orders"), window("totals", "totals", "1m", "orders")))
                .isEqualTo(new Carryover(Map.of("orders", "in", "totals", "sums"), List.of()));
    }

    @Test
    void anEditThatStateCannotFollowNamesTheCardAndTheSetting() {
        assertThat(to(source("in", "orders"), window("sums", "sums", "5m", "in"))
                        .conflicts())
                .containsExactly(new Carryover.Conflict("sums", "its window was 1m and is now 5m"));
    }

    @Test
    void aCardThatTakesThePlaceOfAnotherDoesNotStartFromNothingUnasked() {
        assertThat(to(source("in", "orders"), source("more", "refunds"), window("totals", "totals", "1m", "more"))
                        .conflicts())
                .extracting(Carryover.Conflict::card)
                .containsExactly("totals");
        assertThat(to(source("in", "orders")).conflicts()).isEmpty();
    }

    @Test
    void otherTextIsNoManifest() {
        assertThat(Stream.of("", "[]", "{\"format\":2}", "{\"format\":1,\"cards\":[{}]}")
                        .map(Manifest::parse))
                .containsOnly(Optional.empty());
    }
}
