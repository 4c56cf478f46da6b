package dev.isobar.components.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Row;
import dev.isobar.api.Sink.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** What the sinks that commit whole batches have in common. */
public final class Commits {
    /** How long a service keeps a writer name that is not used. */
    public static final Duration RETENTION = Duration.ofDays(90);

    private Commits() {}

    /** Writes all of the rows, or none and returns at least one refusal. */
    public interface Attempt {
        List<Refusal> write(List<Row> rows) throws IOException;
    }

    /** Tries again without the refused rows until the rest are written, and returns all refusals. */
    public static List<Refusal> writeAllButRefused(List<Row> rows, Attempt attempt) throws IOException {
        List<Refusal> all = new ArrayList<>();
        List<Integer> left =
                new ArrayList<>(IntStream.range(0, rows.size()).boxed().toList());
        while (!left.isEmpty()) {
            Set<Integer> refused = new HashSet<>();
            for (Refusal refusal : attempt.write(left.stream().map(rows::get).toList())) {
                refused.add(left.get(refusal.row()));
                all.add(new Refusal(left.get(refusal.row()), refusal.reason()));
            }
            if (refused.isEmpty()) {
                break;
            }
            left.removeIf(refused::contains);
        }
        all.sort(Comparator.comparingInt(Refusal::row));
        return all;
    }

    /** A fixed-length, lower-case id for a writer name. It is stored, so it must not change. */
    public static String hash(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }

    /** The failure to throw when another writer has claimed the name. */
    public static IOException fenced(String place, String name) {
        return new IOException(place + ": another worker has taken over from this one, by claiming the name " + name);
    }

    public static IllegalStateException unclaimed() {
        return new IllegalStateException("A writer must claim a name before it commits");
    }
}
