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
     * The sets of values that each tell one result from the others, the usual one first. There are none where nothing is
     * known to. A key's updates count as one result.
     */
    List<List<Column>> keys();

    /** After a step that passes tuples on, and does this to their fields. */
    Meaning map(UnaryOperator<Column> change);

    /** With one more value in each key, after a step that makes several tuples of one. */
    Meaning dividedBy(Column part);

    /** What a step gets that has both as its inputs. */
    Meaning merged(Meaning other);

    enum Plain implements Meaning {
        /** Each tuple stands for itself. */
        RECORDS,
        /** After the user's code, in a loop, or where inputs of different meanings meet. */
        UNKNOWN;

        @Override
        public List<List<Column>> keys() {
            return List.of();
        }

        @Override
        public Meaning map(UnaryOperator<Column> change) {
            return this;
        }

        @Override
        public Meaning dividedBy(Column part) {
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
    record Updates(String step, List<Column> key, Column total) implements Meaning {
        public Updates {
            key = List.copyOf(key);
        }

        @Override
        public List<List<Column>> keys() {
            return List.of(key);
        }

        @Override
        public Meaning map(UnaryOperator<Column> change) {
            Column changed = change.apply(total);
            // A total has each value once, so at most one update of a key is left.
            return changed.isConstant() ? RECORDS : new Updates(step, mapped(key, change), changed);
        }

        @Override
        public Meaning dividedBy(Column part) {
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
    record Results(String step, List<List<Column>> keys, Optional<Window> window) implements Meaning {
        public Results {
            keys = keys.stream().<List<Column>>map(List::copyOf).toList();
        }

        @Override
        public Results map(UnaryOperator<Column> change) {
            return new Results(
                    step,
                    keys.stream().map(key -> mapped(key, change)).toList(),
                    window.map(known -> known.map(change)));
        }

        @Override
        public Meaning dividedBy(Column part) {
            return new Results(step, keys.stream().map(key -> plus(key, part)).toList(), window);
        }

        /** With another set of values that tells its results apart. */
        public Results alsoKeyedBy(List<Column> key) {
            return keys.isEmpty() ? this : new Results(step, plus(keys, key), window);
        }

        @Override
        public Meaning merged(Meaning other) {
            if (!(other instanceof Results more)) {
                return UNKNOWN;
            }
            Optional<Window> both = window.flatMap(one -> more.window.flatMap(one::merged));
            if (both.isEmpty() && (window.isPresent() || more.window.isPresent())) {
                return UNKNOWN;
            }
            // Two steps may each have a result for one key, so nothing is known to tell those apart.
            List<List<Column>> common = keys.stream()
                    .filter(key -> step.equals(more.step))
                    .flatMap(key -> more.keys.stream()
                            .filter(same -> areAlike(key, same))
                            .map(same -> paired(key, same)))
                    .distinct()
                    .toList();
            return new Results(step, common, both);
        }
    }

    private static List<Column> mapped(List<Column> key, UnaryOperator<Column> change) {
        return key.stream().map(change).toList();
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    private static boolean areAlike(List<Column> one, List<Column> other) {
        return one.stream()
                .map(Column::name)
                .toList()
                .equals(other.stream().map(Column::name).toList());
    }

    private static List<Column> paired(List<Column> one, List<Column> other) {
        return IntStream.range(0, one.size())
                .mapToObj(at -> one.get(at).merged(other.get(at)))
                .toList();
    }
}
