package dev.isobar.cluster.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** How long a moment is kept. History is downsampled with age: the last moment of each interval outlives the others. */
final class Retention {
    static final Duration LONGEST = Duration.ofDays(30);
    private static final Duration SHORTEST = Duration.ofHours(1);

    private record Tier(Duration oneEvery, Duration keptFor) {}

    private static final List<Tier> COARSEST_FIRST = List.of(
            new Tier(Duration.ofMinutes(15), LONGEST),
            new Tier(Duration.ofMinutes(1), Duration.ofDays(2)),
            new Tier(Duration.ofSeconds(10), Duration.ofHours(6)));

    private Retention() {}

    static Instant expiry(Instant moment, Instant successor) {
        return moment.plus(COARSEST_FIRST.stream()
                .filter(tier -> moment.toEpochMilli() / tier.oneEvery().toMillis()
                        != successor.toEpochMilli() / tier.oneEvery().toMillis())
                .map(Tier::keptFor)
                .findFirst()
                .orElse(SHORTEST));
    }
}
