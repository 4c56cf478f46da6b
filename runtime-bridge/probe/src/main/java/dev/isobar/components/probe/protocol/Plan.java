package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a drawing maps onto Storm's spouts and bolts. It ships in the topology's config and is stored in history, so
 * that the IDE can redraw the cards of a running topology.
 *
 * @param fused the wires inside bolts, each listed after the wire that leads to it
 * @param regrouped the wires for which Storm has a custom grouping in place of the drawn one; 0.1.0 writes no such key
 * @param groups null where the drawing has none
 */
public record Plan(
        List<Card> cards,
        @MayBeMissing List<FusedWire> fused,
        @MayBeMissing List<Regrouped> regrouped,
        @MayBeMissing @Nullable List<CardGroup> groups) {
    private static final int VERSION = 1;

    /**
     * One card of the drawing.
     *
     * @param host the Storm component that runs the card
     * @param type the id of the card's component type
     * @param rate the records per second that a source is set to emit
     */
    public record Card(
            String id,
            String host,
            String type,
            @MayBeMissing @Nullable Position position,
            @MayBeMissing @Nullable Double rate) {}

    /**
     * Cards that can be shown as one.
     *
     * @param savedGroup the name of the saved group that it is a use of
     * @param members the ids of the cards and groups that are directly in it
     */
    public record CardGroup(
            String id, @MayBeMissing @Nullable String savedGroup, List<String> members, boolean folded) {}

    /** Where a card was drawn. */
    public record Position(int x, int y) {}

    /** A wire between two steps of one bolt. */
    public record FusedWire(String from, String stream, String to) {}

    /**
     * A wire whose tuples are partitioned by key group.
     *
     * @param grouping the drawn grouping, whose fields are {@code fields}
     * @param key the fields that decide the key group; null where the record id decides it
     */
    public record Regrouped(
            String from,
            String stream,
            String to,
            String grouping,
            List<String> fields,
            @MayBeMissing @Nullable List<String> key) {}

    public Plan {
        cards = List.copyOf(cards);
        fused = fused == null ? List.of() : List.copyOf(fused);
        regrouped = regrouped == null ? List.of() : List.copyOf(regrouped);
    }

    public Plan(List<Card> cards, List<FusedWire> fused, List<Regrouped> regrouped) {
        this(cards, fused, regrouped, null);
    }

    /** Empty for a plan in a newer format, and for text that is no plan: anyone can put anything in a config. */
    public static Optional<Plan> parse(String json) {
        try {
            return Optional.of(RecordJson.read(json, Plan.class, VERSION));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** A sentence for the user if the text is a plan in a newer format, which {@link #parse} refuses. */
    public static Optional<String> newerFormatWarning(String json) {
        try {
            RecordJson.read(json, Plan.class, VERSION);
            return Optional.empty();
        } catch (IOException e) {
            return e instanceof NewerFormatException newer
                    ? Optional.of(newer.about("The plan of its cards"))
                    : Optional.empty();
        }
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
