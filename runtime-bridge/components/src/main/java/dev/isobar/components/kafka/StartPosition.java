package dev.isobar.components.kafka;

import java.io.Serializable;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a source starts when it has no earlier position to go on from. */
public sealed interface StartPosition extends Serializable {
    enum Edge implements StartPosition {
        BEGINNING,
        END
    }

    /** In each partition, the first message whose timestamp is at least this. */
    record Time(Instant first) implements StartPosition {
        /** Such as {@code 2024-03-31T00:00:00+01:00}. */
        public static Time of(String text) {
            return new Time(OffsetDateTime.parse(text.strip()).toInstant());
        }

        /** Rounded up, since a message's timestamp has no smaller unit. */
        long millis() {
            return Math.max(0, first.plusNanos(999_999).toEpochMilli());
        }
    }

    /** One offset for all partitions, such as {@code 1200}, or one for each, such as {@code 0:1200, 1:980}. */
    record Offsets(String text) implements StartPosition {
        public Offsets {
            text = text.replaceAll("\\s", "");
        }

        /** Empty for a partition that is not listed. */
        Optional<Long> in(int partition) {
            return Stream.of(text.split(","))
                    .map(entry -> entry.split(":", -1))
                    .filter(parts -> parts.length == 1 || Integer.parseInt(parts[0]) == partition)
                    .map(parts -> Long.valueOf(parts[parts.length - 1]))
                    .findFirst();
        }
    }
}
