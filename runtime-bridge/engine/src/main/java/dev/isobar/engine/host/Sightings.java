package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Shows every task of a windowed step the times of a few tuples, so that a task whose own keys are quiet still closes
 * its windows.
 */
public final class Sightings {
    static final List<String> FIELDS = List.of("stream", "times", "origin");

    /** The timestamp fields of one tuple of a stream, in milliseconds, and its stamped origin. */
    public record Sighting(String stream, Map<String, Long> times, String origin) {
        @SuppressWarnings("unchecked") // As offer() wrote it.
        public static Sighting of(Tuple tuple) {
            return new Sighting(tuple.getString(0), (Map<String, Long>) tuple.getValue(1), tuple.getString(2));
        }
    }

    private record Track(String stream, int lane, String source) {
        boolean has(String otherStream, int otherLane, String origin) {
            return lane == otherLane && stream.equals(otherStream) && Origin.isIn(origin, source);
        }
    }

    private final TopologyContext context;
    private final boolean wanted;
    private final BiConsumer<String, List<Object>> emit;
    private final Set<Track> shown = new HashSet<>();
    private @Nullable Track last;
    private long period;

    Sightings(TopologyContext context, BiConsumer<String, List<Object>> emit) {
        this.context = context;
        this.wanted = context.getThisTargets().containsKey(Streams.SIGHTINGS);
        this.emit = emit;
    }

    /** Takes each tuple that has been emitted, and shows one of each track in each period. With no stamp, the lane is 0. */
    void offer(String stream, List<Object> tuple, int lane) {
        if (!wanted) {
            return;
        }
        long now = System.currentTimeMillis() / Mark.EVERY_MILLIS;
        if (now != period) {
            period = now;
            shown.clear();
            last = null;
        }
        String origin = (String) tuple.get(tuple.size() - 1);
        if (last != null && last.has(stream, lane, origin)) {
            return;
        }
        last = new Track(stream, lane, Origin.parse(origin).source());
        if (shown.add(last)) {
            Fields fields = context.getThisOutputFields(stream);
            Map<String, Long> times = new HashMap<>();
            for (int i = 0; i < tuple.size(); i++) {
                if (tuple.get(i) instanceof Instant time && Math.abs(time.getEpochSecond()) < Long.MAX_VALUE / 1_000) {
                    times.put(fields.get(i), time.toEpochMilli());
                }
            }
            emit.accept(Streams.SIGHTINGS, new ArrayList<>(List.of(stream, times, origin)));
        }
    }
}
