package dev.isobar.compiler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.compiler.generate.Regrouping;
import dev.isobar.engine.launch.Launch;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.fusion.Fusion;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Which spout or bolt hosts each card. It ships in the topology's config, so a watcher can redraw the cards.
 *
 * @param fused the wires inside bolts, each after the one that leads to it
 * @param regrouped the wires for which Storm has a custom grouping in place of the drawn one
 */
public record Plan(List<Card> cards, List<Wire.Id> fused, List<Regrouped> regrouped) {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** A card's id, the id of its host in Storm, the id of its type, where it was drawn, and the records per
     * second that a source is set to give. */
    public record Card(
            String id,
            String host,
            String type,
            @Nullable Position position,
            @Nullable Double rate) {
        public Card {
            requireNonNull(id);
            requireNonNull(host);
            requireNonNull(type);
        }
    }

    /**
     * A wire whose tuples are dealt by key group.
     *
     * @param grouping as it is drawn, with its fields
     * @param key the fields that decide the key group; null where the record's id does
     */
    public record Regrouped(
            String from,
            String stream,
            String to,
            String grouping,
            List<String> fields,
            @Nullable List<String> key) {}

    public Plan {
        cards = List.copyOf(cards);
        // A plan from before fusion has none.
        fused = fused == null ? List.of() : List.copyOf(fused);
        // Nor has one of 0.1.0 any of these.
        regrouped = regrouped == null ? List.of() : List.copyOf(regrouped);
    }

    public static Plan of(CheckedTopology checked) {
        Topology topology = checked.topology();
        Fusion fusion = Fusion.of(checked);
        Regrouping regrouping = new Regrouping(checked, fusion);
        return new Plan(
                topology.components().stream()
                        .map(card -> new Card(
                                card.id(),
                                fusion.host(card.id()),
                                card.type().about().id(),
                                topology.positions().get(card.id()),
                                offeredRate(checked, card.id())))
                        .toList(),
                fusion.wires().stream().map(Wire::id).toList(),
                topology.wires().stream()
                        .flatMap(wire -> regrouping.of(wire).map(by -> regrouped(wire, by)).stream())
                        .toList());
    }

    private static Regrouped regrouped(Wire wire, Regrouping.By by) {
        return new Regrouped(
                wire.from(),
                wire.stream(),
                wire.to(),
                wire.grouping().kind().word(),
                wire.grouping().fields(),
                by instanceof Regrouping.ByFields fields ? fields.key() : null);
    }

    private static @Nullable Double offeredRate(CheckedTopology checked, String id) {
        CheckedComponent card = requireNonNull(checked.components().get(id));
        OptionalDouble rate = card.type().offeredRate(card.values());
        return rate.isPresent() ? rate.getAsDouble() : null;
    }

    /** Empty for text that is no plan. Anyone can put anything in a topology's config. */
    public static Optional<Plan> parse(String json) {
        try {
            return Optional.ofNullable(JSON.readValue(json, Plan.class));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    String json() throws JsonProcessingException {
        return JSON.writeValueAsString(this);
    }

    String addTo(String config) throws JsonProcessingException {
        return ((ObjectNode) JSON.readTree(config)).put(Launch.PLAN_KEY, json()).toString();
    }
}
