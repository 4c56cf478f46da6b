package dev.isobar.app.operate.compare;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.canvas.diagram.Marker.Change;
import dev.isobar.model.Wire;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a drawing would change, if it replaced what is deployed. Parts that are the same are not listed.
 *
 * @param others lines about the config and the code
 */
record Differences(Map<String, Difference> cards, Map<Wire.Id, Difference> wires, List<String> others) {
    record Difference(Change change, List<String> details) {}

    /**
     * @param complete whether the deployed side knows as much as the drawing; if not, only what it has is compared
     * @param code by card, what has changed in its files
     */
    static Differences between(Outline deployed, Outline drawn, boolean complete, Map<String, List<String>> code) {
        Map<String, Difference> cards = new LinkedHashMap<>();
        for (String id : union(drawn.cards().keySet(), deployed.cards().keySet())) {
            of(deployed.cards().get(id), drawn.cards().get(id), (was, is) -> {
                        // The properties of two types have nothing to do with each other.
                        boolean sameType = Objects.equals(was.get(Outline.TYPE), is.get(Outline.TYPE));
                        Map<String, String> common = new LinkedHashMap<>(was);
                        common.keySet().removeIf(key -> !sameType && !is.containsKey(key));
                        return Stream.concat(
                                        lines(common, is, complete && sameType).stream(),
                                        code.getOrDefault(id, List.of()).stream())
                                .toList();
                    })
                    .ifPresent(difference -> cards.put(id, difference));
        }
        Map<Wire.Id, Difference> wires = new TreeMap<>(
                Comparator.comparing(Wire.Id::from).thenComparing(Wire.Id::to).thenComparing(Wire.Id::stream));
        for (Wire.Id id : union(drawn.wires().keySet(), deployed.wires().keySet())) {
            of(
                            deployed.wires().get(id),
                            drawn.wires().get(id),
                            (was, is) -> Outline.mayBe(was, is) ? List.of() : List.of(line("grouping", was, is)))
                    .ifPresent(difference -> wires.put(id, difference));
        }
        return new Differences(cards, wires, lines(deployed.config(), drawn.config(), true));
    }

    Differences plus(List<String> more) {
        return new Differences(
                cards, wires, Stream.concat(others.stream(), more.stream()).toList());
    }

    /** Such as {@code 1 added, 2 changed}. */
    String summary() {
        String counts = Stream.of(Change.values())
                .map(change -> (change == Change.CHANGED ? others.size() : 0)
                        + Stream.concat(cards.values().stream(), wires.values().stream())
                                .filter(part -> part.change() == change)
                                .count()
                        + " " + change.word().toLowerCase(Locale.ROOT))
                .filter(count -> !count.startsWith("0 "))
                .collect(joining(", "));
        return counts.isEmpty() ? "No differences" : counts;
    }

    private static <T> Optional<Difference> of(
            @Nullable T was, @Nullable T is, BiFunction<T, T, List<String>> details) {
        if (was == null || is == null) {
            return Optional.of(new Difference(was == null ? Change.ADDED : Change.REMOVED, List.of()));
        }
        return Optional.of(new Difference(Change.CHANGED, details.apply(was, is)))
                .filter(found -> !found.details().isEmpty());
    }

    private static List<String> lines(Map<String, String> was, Map<String, String> is, boolean complete) {
        return (complete ? union(is.keySet(), was.keySet()) : was.keySet())
                .stream()
                        .filter(key -> !was.getOrDefault(key, "").equals(is.getOrDefault(key, "")))
                        .map(key -> line(key, was.getOrDefault(key, ""), is.getOrDefault(key, "")))
                        .toList();
    }

    private static String line(String name, String was, String is) {
        return name + ": " + (was.isEmpty() ? "not set" : was) + " → " + (is.isEmpty() ? "not set" : is);
    }

    private static <T> Set<T> union(Set<T> first, Set<T> second) {
        Set<T> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return all;
    }
}
