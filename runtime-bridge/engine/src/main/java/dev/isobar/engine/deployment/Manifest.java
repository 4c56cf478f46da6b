package dev.isobar.engine.deployment;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.WorkerJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The cards of a build that have checkpoints, with what their state depends on. It travels in the topology's config.
 *
 * @param store the address of the state store, with no secret; empty for the folder that the cluster's config names
 */
public record Manifest(String store, List<Card> cards) {
    public static final String KEY = ConfigKeys.MANIFEST;

    private static final int FORMAT = 1;

    /** What a card's checkpoints hold. */
    public enum Role {
        /** Offsets. */
        SOURCE,

        /** Keyed state, which is part of the results. */
        STATEFUL,

        /** Only a replay filter: a sink, or a lookup whose answers are recorded. */
        REPLAY_FILTER
    }

    /**
     * One card.
     *
     * @param name its component id in Storm
     * @param id the card's lasting id, which a rename does not change
     * @param signature the card's type, and by label each setting whose change invalidates the card's state
     * @param sources the names of the sources whose records reach it
     */
    public record Card(String name, String id, Role role, Map<String, String> signature, List<String> sources) {
        public Card {
            signature = Map.copyOf(signature);
            sources = List.copyOf(sources);
        }
    }

    public Manifest {
        cards = List.copyOf(cards);
    }

    public Optional<Card> card(String name) {
        return cards.stream().filter(card -> card.name().equals(name)).findFirst();
    }

    /** Whether records reach a card from a source that has no checkpoints, and so never ends: a spout of the user's, or a feed. */
    boolean hasUnlistedSources() {
        return cards.stream()
                .anyMatch(card -> card.role() != Role.SOURCE
                        && (card.sources().isEmpty()
                                || card.sources().stream()
                                        .anyMatch(source -> card(source).isEmpty())));
    }

    /** With the ledger of re-driven letters, which is carried over as a card's state is. It is no card that a user could name. */
    Manifest withRedrives() {
        List<Card> all = new ArrayList<>(cards);
        String name = StreamNames.REDRIVE_SPOUT;
        List<String> sources = cards.stream()
                .filter(card -> card.role() == Role.SOURCE)
                .map(Card::name)
                .toList();
        all.add(new Card(name, name, Role.REPLAY_FILTER, Map.of("type", name), sources));
        return new Manifest(store, all);
    }

    /** As JSON. Equal manifests give equal text. */
    public String text() {
        List<Object> all = new ArrayList<>();
        for (Card card : cards) {
            Map<String, Object> one = new LinkedHashMap<>();
            one.put("name", card.name());
            one.put("id", card.id());
            one.put("role", card.role().name());
            one.put("signature", new TreeMap<>(card.signature()));
            one.put("sources", card.sources());
            all.add(one);
        }
        return WorkerJson.write(new TreeMap<>(Map.of("format", FORMAT, "store", store, "cards", all)));
    }

    /** The manifest in a topology's config, if it has one. */
    public static Optional<Manifest> in(Map<String, ?> config) {
        return parse(String.valueOf(config.get(KEY)));
    }

    /** Empty for text that is no manifest of this format. Anyone can put anything in a topology's config. */
    @SuppressWarnings("unchecked") // A wrong shape shows as a ClassCastException.
    public static Optional<Manifest> parse(String text) {
        try {
            Map<String, Object> json = (Map<String, Object>) requireNonNull(WorkerJson.read(text));
            if (((Number) requireNonNull(json.get("format"))).intValue() != FORMAT) {
                return Optional.empty();
            }
            List<Card> cards = new ArrayList<>();
            for (Map<String, Object> card : (List<Map<String, Object>>) requireNonNull(json.get("cards"))) {
                cards.add(new Card(
                        (String) requireNonNull(card.get("name")),
                        (String) requireNonNull(card.get("id")),
                        Role.valueOf((String) requireNonNull(card.get("role"))),
                        (Map<String, String>) requireNonNull(card.get("signature")),
                        (List<String>) requireNonNull(card.get("sources"))));
            }
            return Optional.of(new Manifest((String) requireNonNull(json.get("store")), cards));
        } catch (RuntimeException noManifest) {
            return Optional.empty();
        }
    }
}
