package dev.isobar.components.generator;

import java.io.Serializable;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * When each record is due. Every period ends with a burst, during which the rate is multiplied.
 *
 * @param period in seconds, as is {@code burst}
 */
public record Schedule(double rate, double period, double burst, double factor) implements Serializable {
    /**
     * @param seconds from the first record
     * @param burst the number of the burst that it falls in, if it does
     */
    record Slot(double seconds, OptionalLong burst) {}

    public static Schedule steady(double perSecond) {
        return new Schedule(perSecond, 1, 0, 1);
    }

    public Schedule withBursts(Duration every, Duration length, double times) {
        return new Schedule(rate, (double) every.toMillis() / 1e3, (double) length.toMillis() / 1e3, times);
    }

    Slot slot(long record) {
        if (burst == 0) {
            return new Slot((double) record / rate, OptionalLong.empty());
        }
        double calm = rate * (period - burst);
        double perPeriod = calm + rate * factor * burst;
        long periods = (long) ((double) record / perPeriod);
        double within = (double) record - (double) periods * perPeriod;
        double start = (double) periods * period;
        return within < calm
                ? new Slot(start + within / rate, OptionalLong.empty())
                : new Slot(start + period - burst + (within - calm) / (rate * factor), OptionalLong.of(periods));
    }

    /** The share of a burst's records that come on top of the usual rate. */
    double extraShare() {
        return 1 - 1 / factor;
    }
}
