package dev.isobar.app.operate.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.model.Wire;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.workflows.compiled.FrameworkComponents;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** The numbers of a folded group: what enters it, what its cards reject and fail, and the worst of their health. */
final class GroupFigures {
    private final LiveNumbers numbers;
    private final List<LiveComponent> cards;
    private final List<LiveWire> entering;

    /** {@code wires} has at least those that reach the cards. */
    private GroupFigures(LiveNumbers numbers, List<LiveComponent> cards, List<LiveWire> wires) {
        this.numbers = numbers.bundled(cards.stream().anyMatch(LiveComponent::bundled));
        this.cards = cards;
        Set<String> ids = cards.stream().map(LiveComponent::id).collect(toSet());
        entering = oneForEachStream(wires.stream()
                        .filter(wire -> ids.contains(wire.wire().to())
                                && !ids.contains(wire.wire().from().component())
                                && !FrameworkComponents.isSignal(wire.wire().from())))
                .toList();
    }

    static GroupFigures of(LiveTopology live, Set<String> ids) {
        return new GroupFigures(
                LiveNumbers.of(live),
                live.components().stream()
                        .filter(card -> ids.contains(card.id()))
                        .toList(),
                live.wires());
    }

    /** The figures of cards and wires, plus those of the folded groups and of the wires at their ports. */
    static Figures plus(Figures figures, LiveTopology live, Folding folding) {
        if (folding.foldedGroups().isEmpty()) {
            return figures;
        }
        LiveNumbers numbers = LiveNumbers.of(live);
        Map<Optional<String>, List<LiveComponent>> members =
                live.components().stream().collect(groupingBy(card -> folding.shown(card.id())));
        Map<Optional<String>, List<LiveWire>> inputs = live.wires().stream()
                .collect(groupingBy(wire -> folding.shown(wire.wire().to())));
        Map<String, Figures.OfCard> cards = new HashMap<>(figures.cards());
        for (GroupOutline group : folding.foldedGroups()) {
            Optional<String> id = Optional.of(group.id());
            new GroupFigures(numbers, members.getOrDefault(id, List.of()), inputs.getOrDefault(id, List.of()))
                    .ofCard(group, figures.cards())
                    .ifPresent(card -> cards.put(group.id(), card));
        }
        Map<Wire.Id, List<LiveWire>> merged = new HashMap<>();
        live.wires()
                .forEach(wire -> folding.shown(LiveFigures.idOf(wire))
                        .ifPresent(id -> merged.computeIfAbsent(id, same -> new ArrayList<>())
                                .add(wire)));

        Map<Wire.Id, Figures.OfWire> wires = new HashMap<>();
        merged.forEach((id, all) -> {
            OptionalDouble rate = sumOfRates(oneForEachStream(all.stream()).map(LiveWire::rate));
            LiveNumbers ofWires = numbers.starred(all.stream().anyMatch(LiveWire::bundled));
            wires.put(
                    id,
                    new Figures.OfWire(
                            ofWires.count(sum(oneForEachStream(all.stream()).map(LiveWire::count))),
                            ofWires.rate(rate),
                            rate.orElse(0),
                            all.stream()
                                    .flatMap(wire ->
                                            Stream.ofNullable(figures.wires().get(LiveFigures.idOf(wire))))
                                    .flatMap(wire -> wire.queue().stream())
                                    .max(Comparator.comparing(Figures.Queue::isLong))));
        });
        return new Figures(cards, wires, figures.stale());
    }

    /** As rows of a table, with the rate of each card. */
    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Rate in", numbers.rate(rateIn()));
        facts.put(numbers.bundled() ? "In" : "Records in", numbers.count(countIn()));
        facts.put("Records rejected", numbers.rejected(rejected()));
        facts.put(numbers.bundled() ? "Failed" : "Records failed", numbers.tracked(failed()));
        cards.forEach(card -> facts.putIfAbsent(
                card.id(), numbers.bundled(card.bundled()).rate(card.rates().throughput())));
        return facts;
    }

    private Optional<Figures.OfCard> ofCard(GroupOutline group, Map<String, Figures.OfCard> figures) {
        Function<LiveComponent, Figures.OfCard> own = card -> requireNonNull(figures.get(card.id()));
        List<LiveComponent> worstFirst = cards.stream()
                .sorted(Comparator.comparing((LiveComponent card) -> own.apply(card)
                                .activity()
                                .map(Figures.Activity::kind)
                                .orElse(Figures.Activity.Kind.IDLE))
                        .thenComparing(card -> card.rates().load().orElse(0))
                        .reversed())
                .toList();
        return worstFirst.stream()
                .findFirst()
                .map(worst -> new Figures.OfCard(
                        numbers.count(countIn()) + " in",
                        numbers.rate(rateIn()),
                        numbers.latency(Collections.max(
                                cards,
                                Comparator.comparing(card -> card.rates()
                                        .latencyMs()
                                        .orElse(card.reading().latencyMs().orElse(0))))),
                        cards.stream()
                                .flatMapToDouble(card -> card.rates().load().stream())
                                .max(),
                        entries()
                                .max(Comparator.comparing(
                                        card -> card.rates().throughput().orElse(0)))
                                .map(card -> own.apply(card).trend())
                                .orElse(List.of()),
                        LiveFigures.trouble(rejected(), failed(), numbers),
                        Optional.of(worstFirst.stream()
                                        .flatMap(card -> own
                                                .apply(card)
                                                .error()
                                                .map(error -> group.nameOf(card.id()) + ": " + error)
                                                .stream())
                                        .collect(joining("\n")))
                                .filter(errors -> !errors.isEmpty()),
                        own.apply(worst).activity(),
                        ""));
    }

    private Stream<LiveComponent> sources() {
        return cards.stream().filter(card -> card.reading().kind() == ComponentKind.SPOUT);
    }

    private Stream<LiveComponent> entries() {
        Set<String> reached = entering.stream().map(wire -> wire.wire().to()).collect(toSet());
        return Stream.concat(sources(), cards.stream().filter(card -> reached.contains(card.id())));
    }

    private OptionalLong countIn() {
        return sum(Stream.concat(
                entering.stream().map(LiveWire::count),
                sources()
                        .map(card -> numbers.tracksAcks()
                                ? card.reading().counts().acked()
                                : card.reading().counts().emitted())));
    }

    private OptionalDouble rateIn() {
        return sumOfRates(Stream.concat(
                entering.stream().map(LiveWire::rate),
                sources().map(card -> card.rates().throughput())));
    }

    private OptionalLong rejected() {
        return sum(cards.stream().map(card -> card.reading().rejected()));
    }

    /** Storm counts a tuple that a bolt fails at its spout too, so the larger of the two sums is taken. */
    private OptionalLong failed() {
        return cards.stream().collect(groupingBy(card -> card.reading().kind())).values().stream()
                .flatMapToLong(alike ->
                        sum(alike.stream().map(card -> card.reading().counts().failed())).stream())
                .max();
    }

    /** A stream that is wired to several cards of a group enters it once. */
    private static Stream<LiveWire> oneForEachStream(Stream<LiveWire> wires) {
        return wires
                .collect(toMap(
                        wire -> wire.wire().from(),
                        wire -> wire,
                        BinaryOperator.maxBy(Comparator.comparing(
                                (LiveWire wire) -> wire.count().orElse(-1)))))
                .values()
                .stream();
    }

    private static OptionalLong sum(Stream<OptionalLong> counts) {
        return counts.flatMapToLong(OptionalLong::stream).reduce(Long::sum);
    }

    private static OptionalDouble sumOfRates(Stream<OptionalDouble> rates) {
        return rates.flatMapToDouble(OptionalDouble::stream).reduce(Double::sum);
    }
}
