package dev.isobar.engine.host;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * A task's progress with the records that it originates: the acked prefix of each split. Marks go directly to the
 * checkpointed cards downstream, so they are valid however the tuples were shuffled on the way.
 *
 * @param watermarks sent by windows: for some timestamp fields, the lowest value that a later record can have
 */
public record ProgressMark(List<Split> splits, Map<String, Long> watermarks) {
    /** The acked prefix of a split that has ended. */
    public static final long ENDED = Long.MAX_VALUE;

    public static final long EVERY_MILLIS = 100;

    /** An unchanged mark is repeated only this often, because each tuple makes an idle executor busy-poll for a while. */
    private static final long REPEAT_MILLIS = 1_000;

    /** A task gets about this many messages a second at most from the tasks of one card, however many those are. */
    private static final long MOST_PER_SECOND = 200;

    public static final List<String> FIELDS = List.of("splits", "promises");

    /** Whether a split can be taken for idle when it is silent. Ordered from the most cautious. */
    public enum Activity {
        /** Records are unread or stuck, or the service is down. Silence proves nothing. */
        BEHIND,

        /** All available records are read, and some are in flight. */
        FLOWING,

        /** All available records are acked. */
        QUIET
    }

    /**
     * Every record that this task reads from the split before position {@code ackedPrefix} is fully acked. None before
     * {@code savedPrefix} is read again either, even by a later build that would make something else of it.
     */
    public record Split(long id, long ackedPrefix, long savedPrefix, Activity activity) {
        public Split(long id, long ackedPrefix, Activity activity) {
            this(id, ackedPrefix, ackedPrefix, activity);
        }

        Split savedTo(long position) {
            return new Split(id, ackedPrefix, Math.min(ackedPrefix, position), activity);
        }
    }

    /** How long each task of this component must wait between two messages that go to all tasks of another. */
    public static long leastGapMillis(TopologyContext context) {
        return Tasks.count(context) * 1_000L / MOST_PER_SECOND;
    }

    @SuppressWarnings("unchecked") // As values() wrote it.
    public static ProgressMark of(Tuple tuple) {
        List<Long> numbers = (List<Long>) tuple.getValue(0);
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < numbers.size(); i += 4) {
            splits.add(new Split(
                    numbers.get(i),
                    numbers.get(i + 1),
                    numbers.get(i + 2),
                    Activity.values()[Math.toIntExact(numbers.get(i + 3))]));
        }
        return new ProgressMark(splits, (Map<String, Long>) tuple.getValue(1));
    }

    /** The tuple's values, using only classes that Storm serializes without registration. */
    @SuppressWarnings("EnumOrdinal") // All workers of a run have the same jar.
    private List<Object> values() {
        List<Long> numbers = new ArrayList<>();
        splits.forEach(split -> Collections.addAll(
                numbers, split.id, split.ackedPrefix, split.savedPrefix, (long) split.activity.ordinal()));
        return new ArrayList<>(List.of(numbers, new HashMap<>(watermarks)));
    }

    /** Limits how often a task sends its marks. */
    public static final class Sender {
        private final boolean hasSubscribers;
        private final long gapMillis;
        private @Nullable ProgressMark last;
        private long sentAt;

        public Sender(TopologyContext context) {
            gapMillis = Math.max(EVERY_MILLIS, leastGapMillis(context));
            hasSubscribers =
                    Streams.isTracked(context) && context.getThisTargets().containsKey(Streams.MARKS);
        }

        /** The values to emit now, if any. */
        public Optional<List<Object>> due(long now, Supplier<ProgressMark> present) {
            long since = Math.abs(now - sentAt);
            if (!hasSubscribers || since < gapMillis) {
                return Optional.empty();
            }
            ProgressMark mark = present.get();
            if (mark.equals(last) && since < REPEAT_MILLIS) {
                return Optional.empty();
            }
            last = mark;
            sentAt = now;
            return Optional.of(mark.values());
        }
    }
}
