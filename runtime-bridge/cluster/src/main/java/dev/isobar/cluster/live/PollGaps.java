package dev.isobar.cluster.live;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Notices that polls at whatever steady pace were broken off for a while, as they are for a hidden tab. */
public final class PollGaps {
    public static final Duration SHORTEST = Duration.ofSeconds(15);

    private @Nullable Instant last;
    private @Nullable Duration pace;

    /** Takes the time of the next poll, and gives the length of the gap before it; zero for none. */
    public Duration before(Instant poll) {
        Duration usual = pace;
        Duration since = last == null ? null : Duration.between(last, poll);
        last = poll;
        pace = since;
        return since != null
                        && usual != null
                        && since.compareTo(SHORTEST) > 0
                        && since.compareTo(usual.multipliedBy(3)) > 0
                ? since
                : Duration.ZERO;
    }
}
