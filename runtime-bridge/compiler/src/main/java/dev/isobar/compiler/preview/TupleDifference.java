package dev.isobar.compiler.preview;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tuple that is missing, that is not expected, or that has changed. At least one of the two is present. */
public record TupleDifference(Optional<PreviewTuple> expected, Optional<PreviewTuple> actual) {
    /** Pairing compares each with each. */
    private static final int MAX_PAIRED = 500;

    public enum Kind {
        CHANGED,
        MISSING,
        UNEXPECTED
    }

    /** A missing and an unexpected tuple by their indexes, and which of their fields are equal. */
    private record Pair(int missing, int unexpected, BitSet equal) {}

    /**
     * The order of tuples is not compared. A missing and an unexpected tuple count as one that has changed if at least
     * half of their fields are equal.
     */
    static List<TupleDifference> between(List<PreviewTuple> expected, List<PreviewTuple> actual) {
        List<PreviewTuple> missing = surplus(expected, actual);
        List<PreviewTuple> unexpected = surplus(actual, expected);
        int[] partners = new int[missing.size()];
        BitSet changed = new BitSet();
        BitSet taken = new BitSet();
        for (Pair pair : likeliestFirst(missing, unexpected)) {
            if (!changed.get(pair.missing()) && !taken.get(pair.unexpected())) {
                changed.set(pair.missing());
                taken.set(pair.unexpected());
                partners[pair.missing()] = pair.unexpected();
            }
        }
        List<TupleDifference> differences = new ArrayList<>();
        for (int i = 0; i < missing.size(); i++) {
            differences.add(new TupleDifference(
                    Optional.of(missing.get(i)),
                    changed.get(i) ? Optional.of(unexpected.get(partners[i])) : Optional.empty()));
        }
        IntStream.range(0, unexpected.size())
                .filter(i -> !taken.get(i))
                .forEach(i -> differences.add(new TupleDifference(Optional.empty(), Optional.of(unexpected.get(i)))));
        differences.sort(Comparator.comparing(TupleDifference::kind));
        return differences;
    }

    private static List<PreviewTuple> surplus(List<PreviewTuple> these, List<PreviewTuple> those) {
        Map<Object, Long> left =
                those.stream().collect(Collectors.groupingBy(PreviewTuple::comparable, Collectors.counting()));
        return these.stream()
                .filter(tuple -> left.merge(tuple.comparable(), -1L, Long::sum) < 0)
                .toList();
    }

    /** Of two pairs with as many equal fields, the one whose first fields are equal wins, since keys come first. */
    private static List<Pair> likeliestFirst(List<PreviewTuple> missing, List<PreviewTuple> unexpected) {
        List<? extends Map<String, ?>> candidates = unexpected.stream()
                .limit(MAX_PAIRED)
                .map(PreviewTuple::comparable)
                .toList();
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < Math.min(MAX_PAIRED, missing.size()); i++) {
            Map<String, ?> values = missing.get(i).comparable();
            List<String> fields = List.copyOf(missing.get(i).values().keySet());
            for (int j = 0; j < candidates.size(); j++) {
                BitSet equal = new BitSet();
                for (int field = 0; field < fields.size(); field++) {
                    String name = fields.get(field);
                    equal.set(
                            field,
                            Objects.equals(values.get(name), candidates.get(j).get(name)));
                }
                if (!equal.isEmpty() && 2 * equal.cardinality() >= fields.size()) {
                    pairs.add(new Pair(i, j, equal));
                }
            }
        }
        pairs.sort(Comparator.<Pair>comparingInt(pair -> pair.equal().cardinality())
                .thenComparingInt(pair -> pair.equal().nextClearBit(0))
                .reversed());
        return pairs;
    }

    public Kind kind() {
        return expected.isEmpty() ? Kind.UNEXPECTED : actual.isEmpty() ? Kind.MISSING : Kind.CHANGED;
    }

    /** The expected one, if there is one. */
    public PreviewTuple tuple() {
        return expected.or(() -> actual).orElseThrow();
    }

    /** In the order of the tuple. None unless it has changed. */
    public List<String> changedFields() {
        if (expected.isEmpty() || actual.isEmpty()) {
            return List.of();
        }
        Map<String, ?> before = expected.get().comparable();
        Map<String, ?> now = actual.get().comparable();
        return Stream.concat(expected.get().values().keySet().stream(), actual.get().values().keySet().stream())
                .distinct()
                .filter(field -> before.containsKey(field) != now.containsKey(field)
                        || !Objects.equals(before.get(field), now.get(field)))
                .toList();
    }

    /** The tuple, and after a changed one what its fields now are. */
    @Override
    public String toString() {
        return tuple()
                + changedFields().stream()
                        .map(field -> ", " + field + " is "
                                + actual.orElseThrow().values().getOrDefault(field, "gone"))
                        .collect(Collectors.joining());
    }
}
