package dev.isobar.components.cell;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** What a time that is written as a number counts, since 1970. */
public enum EpochUnit {
    SECONDS(0),
    MILLISECONDS(3),
    MICROSECONDS(6),
    NANOSECONDS(9);

    /** The seconds from September 2001 to the year 2286 have this many digits. */
    private static final int DIGITS_OF_SECONDS = 10;

    private final int decimals;

    EpochUnit(int decimals) {
        this.decimals = decimals;
    }

    /** The unit in which a number with this many whole digits is a time of our era. */
    static Optional<EpochUnit> ofDigits(int digits) {
        for (EpochUnit unit : values()) {
            if (digits == DIGITS_OF_SECONDS + unit.decimals) {
                return Optional.of(unit);
            }
        }
        return Optional.empty();
    }

    BigDecimal toSeconds(BigDecimal count) {
        return count.movePointLeft(decimals);
    }

    /** As a drawing spells it. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
