package dev.isobar.model.meaning;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the tuples of a stream stand for. */
public sealed interface Meaning {
    Meaning RECORDS = Plain.RECORDS;
    Meaning UNKNOWN = Plain.UNKNOWN;

    /**
     * The unique keys of the results, the most usual first. Empty if none is known. All updates of one key count as one
     * result.
     */
    List<List<ResultColumn>> keys();

    /** The meaning after a step that passes tuples on, and changes their columns in this way. */
    Meaning map(UnaryOperator<ResultColumn> change);

    /** The meaning after a step that makes several tuples of one, which {@code part} tells apart. */
    Meaning dividedBy(ResultColumn part);

    /** The meaning of the union of both streams. */
    Meaning merged(Meaning other);

    enum Plain implements Meaning {
        /** Each tuple stands for itself. */
        RECORDS,
        /** After the user's code, in a loop, or where inputs of different meanings meet. */
        UNKNOWN;

        @Override
        public List<List<ResultColumn>> keys() {
            return List.of();
        }

        @Override
        public Meaning map(UnaryOperator<ResultColumn> change) {
            return this;
        }

        @Override
        public Meaning dividedBy(ResultColumn part) {
            return this;
        }

        @Override
        public Meaning merged(Meaning other) {
            return equals(other) ? this : UNKNOWN;
        }
    }

    /**
     * Each tuple replaces the one before it of the same key.
     *
     * @param step the card that keeps the totals
     */
    record Updates(String step, List<ResultColumn> key, ResultColumn total) implements Meaning {
        public Updates {
            key = List.copyOf(key);
        }

        @Override
        public List<List<ResultColumn>> keys() {
            return List.of(key);
        }

        @Override
        public Meaning map(UnaryOperator<ResultColumn> change) {
            ResultColumn changed = change.apply(total);
            // A total passes through each value once, so a filter on one value leaves at most one update for each key.
            return changed.isConstant() ? RECORDS : new Updates(step, mapped(key, change), changed);
        }

        @Override
        public Meaning dividedBy(ResultColumn part) {
            return new Updates(step, plus(key, part), total);
        }

        @Override
        public Meaning merged(Meaning other) {
            return other instanceof Updates same && same.step.equals(step) && areAlike(key, same.key)
                    ? new Updates(step, paired(key, same.key), total.merged(same.total))
                    : UNKNOWN;
        }
    }

    /**
     * Each tuple is a final result of a window.
     *
     * @param step the windowed card
     * @param window empty where the whole input is one
     */
    record Results(String step, List<List<ResultColumn>> keys, Optional<ResultWindow> window) implements Meaning {
        public Results {
            keys = keys.stream().<List<ResultColumn>>map(List::copyOf).toList();
        }

        @Override
        public Results map(UnaryOperator<ResultColumn> change) {
            return new Results(
                    step,
                    keys.stream().map(key -> mapped(key, change)).toList(),
                    window.map(known -> known.map(change)));
        }

        @Override
        public Meaning dividedBy(ResultColumn part) {
            return new Results(step, keys.stream().map(key -> plus(key, part)).toList(), window);
        }

        /** With one more unique key. */
        public Results alsoKeyedBy(List<ResultColumn> key) {
            return keys.isEmpty() ? this : new Results(step, plus(keys, key), window);
        }

        @Override
        public Meaning merged(Meaning other) {
            if (!(other instanceof Results more)) {
                return UNKNOWN;
            }
            Optional<ResultWindow> both = window.flatMap(one -> more.window.flatMap(one::merged));
            if (both.isEmpty() && (window.isPresent() || more.window.isPresent())) {
                return UNKNOWN;
            }
            // Two steps may both emit a result for the same key, so their union has no known unique key.
            List<List<ResultColumn>> common = keys.stream()
                    .filter(key -> step.equals(more.step))
                    .flatMap(key -> more.keys.stream()
                            .filter(same -> areAlike(key, same))
                            .map(same -> paired(key, same)))
                    .distinct()
                    .toList();
            return new Results(step, common, both);
        }
    }

    private static List<ResultColumn> mapped(List<ResultColumn> key, UnaryOperator<ResultColumn> change) {
        return key.stream().map(change).toList();
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    private static boolean areAlike(List<ResultColumn> one, List<ResultColumn> other) {
        return one.stream()
                .map(ResultColumn::name)
                .toList()
                .equals(other.stream().map(ResultColumn::name).toList());
    }

    private static List<ResultColumn> paired(List<ResultColumn> one, List<ResultColumn> other) {
        return IntStream.range(0, one.size())
                .mapToObj(at -> one.get(at).merged(other.get(at)))
                .toList();
    }
}
