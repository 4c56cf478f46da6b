package dev.isobar.components.generator;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/** Generates one field's value. */
public interface Maker extends Serializable {

    /**
     * The record being made.
     *
     * @param earlier the values of the fields above this one
     * @param burst present for a record that a burst has added, with that burst's number
     */
    record Draft(long number, Instant time, SplittableRandom random, List<Object> earlier, OptionalLong burst) {}

    Object make(Draft draft);

    /** From 0. */
    static Maker sequence() {
        return Draft::number;
    }

    static Maker time() {
        return Draft::time;
    }

    /** Both ends included. */
    static Maker whole(long from, long to, double skew) {
        return draft -> from + rank(to - from + 1, skew, draft.random());
    }

    /** Doubles, in thousandths. */
    static Maker decimal(double from, double to) {
        return draft -> Math.rint((from + (to - from) * draft.random().nextDouble()) * 1e3) / 1e3;
    }

    /** Decimals with as many places as the end that has more, both ends included. */
    static Maker exact(String from, String to, double skew) {
        BigDecimal least = new BigDecimal(from);
        BigDecimal most = new BigDecimal(to);
        int scale = Math.max(least.scale(), most.scale());
        long first = least.movePointRight(scale).longValueExact();
        long count = most.movePointRight(scale).longValueExact() - first + 1;
        return draft -> BigDecimal.valueOf(first + rank(count, skew, draft.random()), scale);
    }

    /** Both ends included, and written as 2025-01-31 is. */
    static Maker date(String from, String to, double skew) {
        long first = LocalDate.parse(from).toEpochDay();
        long count = LocalDate.parse(to).toEpochDay() - first + 1;
        return draft -> LocalDate.ofEpochDay(first + rank(count, skew, draft.random()));
    }

    static Maker choice(List<String> choices, double skew) {
        return draft -> choices.get((int) rank(choices.size(), skew, draft.random()));
    }

    /** Replaces {@code {name}} by an earlier field's value. Other braces are left alone, so the text can be JSON. */
    static Maker text(String template) {
        return new Template(template, List.of());
    }

    /** Binds this maker to the names of the fields above it. */
    default Maker bind(List<String> earlier) {
        return this;
    }

    /** The records that a burst adds take one of these values: the next one in each burst. */
    default Maker inBursts(Serializable... values) {
        return new InBursts(this, List.of(values));
    }

    /** See {@link #inBursts}. */
    record InBursts(Maker usual, List<Serializable> values) implements Maker {
        @Override
        public Object make(Draft draft) {
            return draft.burst().isPresent()
                    ? values.get((int) (draft.burst().getAsLong() % values.size()))
                    : usual.make(draft);
        }

        @Override
        public Maker bind(List<String> earlier) {
            return new InBursts(usual.bind(earlier), values);
        }
    }

    /** A rank from 0 to {@code count - 1}, by a power law: close to Zipf's where the skew is 1, and uniform where it is 0. */
    private static long rank(long count, double skew, SplittableRandom random) {
        if (skew == 0) {
            return random.nextLong(count);
        }
        double top = (double) count + 1;
        double u = random.nextDouble();
        double x = skew == 1 ? Math.pow(top, u) : Math.pow((Math.pow(top, 1 - skew) - 1) * u + 1, 1 / (1 - skew));
        return Math.min(count, (long) x) - 1;
    }
}
