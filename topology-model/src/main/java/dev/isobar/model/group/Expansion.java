package dev.isobar.model.group;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The cards and wires that one use becomes. */
record Expansion(Component drawn, Use use, SavedGroup saved) {
    static Expansion of(Component drawn) {
        Use use = Use.in(drawn).orElseThrow();
        return new Expansion(drawn, use, use.saved().orElseThrow());
    }

    String idOf(String inner) {
        return Uses.idIn(drawn.id(), inner);
    }

    /** Throws {@link IllegalArgumentException} with the reason why this use cannot become cards. */
    List<Component> cards() {
        if (saved.cards().isEmpty()) {
            throw refusal("has no cards");
        }
        if (saved.hasSettings()) {
            throw refusal("has config or shared objects, which only a topology can have");
        }
        if (saved.outputs().values().stream().flatMap(List::stream).anyMatch(out -> saved.isInput(out.card()))) {
            throw refusal("wires its input straight to an output. Put a card between them");
        }
        for (String name : use.values().keySet()) {
            if (!saved.body().parameters().containsKey(name)) {
                throw refusal("has no parameter " + name + ". "
                        + listing(saved.body().parameters().keySet()));
            }
        }
        Map<String, String> keys = keys();
        return saved.cards().stream()
                .map(inner ->
                        withOwn(asSaved(inner), use.own().getOrDefault(keys.get(inner.id()), Use.OwnSettings.NONE)))
                .toList();
    }

    /** Throws {@link IllegalArgumentException} if the saved group has no port for a wire that is drawn at this use. */
    void checkPortOf(Wire wire) {
        if (wire.to().equals(drawn.id()) && saved.entries().isEmpty()) {
            throw refusal("takes no input. Remove the wire from " + wire.from());
        }
        if (wire.from().equals(drawn.id()) && outlets(wire.stream()).isEmpty()) {
            throw refusal(
                    saved.outputs().containsKey(wire.stream())
                            ? "has nothing wired to its output " + wire.stream()
                            : "has no output " + wire.stream() + " for " + wire.to() + ". "
                                    + listing(saved.outputs().keySet()));
        }
    }

    List<Outlet> outlets(String port) {
        return saved.outputs().getOrDefault(port, List.of()).stream()
                .map(outlet -> new Outlet(idOf(outlet.card()), outlet.stream()))
                .toList();
    }

    /** The wires into its cards, when these streams are wired to it. Their order is kept, since a join depends on it. */
    List<Wire> wires(List<Outlet> arriving) {
        Set<String> inner = saved.cards().stream().map(Component::id).collect(toSet());
        return saved.body().wires().stream()
                .filter(wire -> inner.contains(wire.to()))
                .flatMap(wire -> (!inner.contains(wire.from()) && saved.isInput(wire.from())
                                ? arriving.stream()
                                : Stream.of(new Outlet(idOf(wire.from()), wire.stream())))
                        .map(from -> wire.withId(from.to(idOf(wire.to())))))
                .toList();
    }

    /** Where its cards, and the uses among them, are when it is drawn at this place. */
    Map<String, Position> positions(Position at) {
        Position anchor = saved.anchor();
        Map<String, Position> positions = new HashMap<>();
        saved.body().positions().forEach((id, inside) -> {
            if (saved.body().component(id).filter(GroupEdge::isOne).isEmpty()) {
                positions.put(idOf(id), at.plus(inside.x() - anchor.x(), inside.y() - anchor.y()));
            }
        });
        return positions;
    }

    /**
     * The use, with what it can keep of the changes that were made to its cards: their sizes and lasting ids, and the
     * properties that are nothing but a parameter.
     */
    Component keeping(Map<String, Component> now) {
        Map<String, String> values = new HashMap<>(use.values());
        // What is set for a card that the saved group lacks stays, since the card may come back.
        Map<String, Use.OwnSettings> own = new HashMap<>(use.own());
        Map<String, String> keys = keys();
        for (Component inner : saved.cards()) {
            Component plain = asSaved(inner);
            Use.OwnSettings before = use.own().getOrDefault(keys.get(inner.id()), Use.OwnSettings.NONE);
            Component given = withOwn(plain, before);
            Component card = now.getOrDefault(plain.id(), given);
            Use.OwnSettings after = new Use.OwnSettings(
                    kept(before.lastingId(), Component::lastingId, plain, given, card),
                    kept(before.executors(), one -> one.count(ParallelismField.EXECUTORS), plain, given, card),
                    kept(before.tasks(), one -> one.count(ParallelismField.TASKS), plain, given, card));
            own.compute(keys.get(inner.id()), (key, old) -> after.equals(Use.OwnSettings.NONE) ? null : after);
            for (Property property : inner.type().properties()) {
                if (property.kind() != Property.Kind.CONDITION
                        && property.kind() != Property.Kind.ARGUMENT
                        && inner.value(property) instanceof Value.Text written
                        && card.value(property) instanceof Value.Text text
                        && !text.equals(plain.value(property))) {
                    ParallelismField.parameterIn(written.text())
                            .filter(saved.body().parameters()::containsKey)
                            .ifPresent(name -> values.put(name, text.text()));
                }
            }
        }
        return use.withValues(values).withOwn(own).on(drawn);
    }

    private static String kept(
            String before, Function<Component, String> read, Component plain, Component given, Component now) {
        String text = read.apply(now);
        return text.equals(read.apply(given)) ? before : text.equals(read.apply(plain)) ? "" : text;
    }

    private Component asSaved(Component inner) {
        Component card = new Substitution(use.parameters()).in(inner).withId(idOf(inner.id()));
        return card.mayHaveCheckpoints() ? card.withLastingId(Uses.idIn(drawn.lastingId(), inner.lastingId())) : card;
    }

    private static Component withOwn(Component plain, Use.OwnSettings own) {
        Component card = own.lastingId().isEmpty() ? plain : plain.withLastingId(own.lastingId());
        for (ParallelismField count : ParallelismField.values()) {
            card = own.count(count).isEmpty() ? card : card.withCount(count, own.count(count));
        }
        return card;
    }

    /** What {@link Use#own} calls each card. A renamed card keeps its key, even if another now has that name. */
    private Map<String, String> keys() {
        Map<String, String> keys = new HashMap<>();
        Set<String> taken = new HashSet<>();
        saved.cards().stream()
                .sorted(Comparator.comparing(card -> card.id().equals(card.lastingId())))
                .forEach(card -> {
                    String key = taken.contains(card.lastingId())
                            ? Topology.free(card.lastingId(), taken.stream())
                            : card.lastingId();
                    taken.add(key);
                    keys.put(card.id(), key);
                });
        return keys;
    }

    private IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException("The saved group " + saved.name() + " " + reason);
    }

    private static String listing(Set<String> names) {
        return "It has " + (names.isEmpty() ? "none" : String.join(", ", names));
    }
}
