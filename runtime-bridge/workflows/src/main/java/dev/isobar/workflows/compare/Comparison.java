package dev.isobar.workflows.compare;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Passwords;
import dev.isobar.cluster.diff.TopologyDiff;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.workflows.compiled.OpenedTopology;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a drawing would change, if it replaced what is deployed.
 *
 * @param deployed already closed, so it no longer has its jar
 * @param cardCode by card, what has changed in its class, script or input file
 * @param otherCode what else has changed in the jar
 * @param limits what could not be compared, a sentence each
 */
public record Comparison(
        TopologySummary running,
        OpenedTopology deployed,
        CheckedTopology drawing,
        TopologyDiff<Wire.Id> diff,
        Map<String, List<String>> cardCode,
        List<String> otherCode,
        List<String> limits) {
    /** How one card or wire differs, with a line for each detail. */
    public record Difference(TopologyDiff.Kind kind, List<String> details) {}

    /** The cards that differ, in the drawing's order and then those that only the deployed topology has. */
    public Map<String, Difference> cards() {
        Map<String, Difference> cards = new LinkedHashMap<>();
        diff.components().forEach((id, change) -> {
            List<String> details = change.kind() != TopologyDiff.Kind.CHANGED
                    ? List.of()
                    : Stream.concat(
                                    change.facts().stream().map(fact -> line(fact.key(), fact)),
                                    cardCode.getOrDefault(id, List.of()).stream())
                            .toList();
            if (change.kind() != TopologyDiff.Kind.CHANGED || !details.isEmpty()) {
                cards.put(id, new Difference(change.kind(), details));
            }
        });
        return cards;
    }

    public Map<Wire.Id, Difference> wires() {
        Map<Wire.Id, Difference> wires = new TreeMap<>(
                Comparator.comparing(Wire.Id::from).thenComparing(Wire.Id::to).thenComparing(Wire.Id::stream));
        for (TopologyDiff.Change<Wire.Id> wire : diff.wires()) {
            boolean regrouped = wire.kind() == TopologyDiff.Kind.CHANGED;
            wires.put(wire.key(), new Difference(wire.kind(), regrouped ? List.of(line("grouping", wire)) : List.of()));
        }
        return wires;
    }

    /** Lines about the config, and about the code that belongs to no card. */
    public List<String> others() {
        return Stream.concat(diff.config().stream().map(setting -> line(setting.key(), setting)), otherCode.stream())
                .toList();
    }

    /** Such as {@code 1 added, 2 changed}. */
    public String summary() {
        Map<TopologyDiff.Kind, Integer> counts = new TreeMap<>();
        Stream.concat(cards().values().stream(), wires().values().stream())
                .forEach(part -> counts.merge(part.kind(), 1, Integer::sum));
        others().forEach(line -> counts.merge(TopologyDiff.Kind.CHANGED, 1, Integer::sum));
        return counts.isEmpty()
                ? "No differences"
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey().word())
                        .collect(joining(", "));
    }

    private static String line(String name, TopologyDiff.Change<?> change) {
        String was = change.before().map(value -> Passwords.hide(name, value)).orElse("not set");
        String is = change.after().map(value -> Passwords.hide(name, value)).orElse("not set");
        return name + ": " + (was.equals(is) ? "a secret in it changed" : was + " → " + is);
    }
}
