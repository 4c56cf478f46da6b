package dev.isobar.benchmarks.handwritten;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** The events that the sample's generator makes with this seed, start and rate. */
public record Events(long seed, long count, Instant start, int perSecond) implements Serializable {
    private static final List<String> FORMATS = List.of("banner", "modal", "sponsored-search", "mail", "mobile");
    private static final List<String> ACTIONS = List.of("view", "click", "purchase");

    /** One event before it is written as JSON. */
    public record Event(long user, long page, long ad, String format, String action, Instant time) {
        String json() {
            return "{\"user_id\":\"user-" + user + "\",\"page_id\":\"page-" + page + "\",\"ad_id\":\"ad-" + ad
                    + "\",\"ad_type\":\"" + format + "\",\"event_type\":\"" + action + "\",\"event_time\":\"" + time
                    + "\",\"ip_address\":\"192.0.2.1\"}";
        }
    }

    public Event get(long number) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + number).split();
        return new Event(
                1 + random.nextLong(100_000),
                1 + random.nextLong(100),
                random.nextLong(1_000),
                FORMATS.get((int) random.nextLong(FORMATS.size())),
                ACTIONS.get((int) random.nextLong(ACTIONS.size())),
                start.plusMillis(number * 1_000 / perSecond));
    }
}
