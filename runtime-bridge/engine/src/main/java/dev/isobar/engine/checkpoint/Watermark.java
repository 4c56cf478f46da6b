package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * The event time before which no more records are expected: the minimum, over all splits, of the time that the acked
 * records have reached, less the lateness. A task sees only the records of its own keys, so the tasks of a step share what
 * they have seen.
 *
 * <p>The special cases:
 *
 * <ul>
 *   <li>A split that is behind or stuck holds the watermark back for as long as that lasts.
 *   <li>A split that has caught up and stays silent while others deliver is idle, and is left out.
 *   <li>A quiet split's last record has no successor to confirm its time, and is trusted after a short wait.
 *   <li>A time far ahead of the clock is ignored.
 *   <li>An upstream window sends its own watermark in its marks, which is used in place of its records' times.
 *   <li>Inputs without marks are handled by {@link UnmarkedInputs}.
 * </ul>
 */
final class Watermark {
    /** A caught-up split is idle after delivering nothing for this long while other splits deliver. */
    static final long IDLE_MILLIS = 60_000;

    /** The shorter wait for a split that has never delivered while others of its source have, such as an empty partition. */
    static final long EMPTY_MILLIS = 5_000;

    /** The time of a split's last record is trusted without confirmation once the split has been quiet for this long. */
    static final long QUIET_MILLIS = 2_000;

    /** The most that one gap between records counts towards idleness, so that an outage of all splits makes none idle. */
    private static final long MAX_PAUSE_MILLIS = 10_000;

    /** A time further ahead of the clock than this counts as being from the future. */
    private static final long CLOCK_SKEW_MILLIS = 60_000;

    /** A split whose times are all from the future, as with a wrong time zone, is trusted up to this far ahead. */
    private static final long MAX_AHEAD_MILLIS = Duration.ofDays(1).toMillis();

    private static final long RETIRED_AFTER_MILLIS = Duration.ofHours(1).toMillis();
    private static final long SHARE_AGAIN_MILLIS = 1_000;

    /** About the most that a task hears from all its peers, however many tasks and splits there are. */
    private static final long SHARED_SPLITS_PER_SECOND = 2_000;

    /** A task shares its earliest time, then for each split: id, acked prefix, acked time, last position and last time. */
    private static final int SHARED_WIDTH = 5;

    private static final class Input {
        private final SplitTime time;

        /** This split's acked prefix as each peer task last reported it. */
        private final Map<Integer, Long> prefixOfPeers = new HashMap<>();

        private ProgressMark.@Nullable Split mark;
        private long markedAt;
        private long activeMillisAtMark;

        /** For how many milliseconds other splits have delivered while this one was caught up and silent. */
        private long silentMillis;

        private long quietSince;
        private long presentAt = SplitTime.UNKNOWN;

        Input(Windowing windowing, long now) {
            time = new SplitTime(windowing);
            markedAt = now;
        }

        long ackedPrefix() {
            return mark == null ? Long.MIN_VALUE : mark.ackedPrefix();
        }
    }

    private final Windowing windowing;

    /** The field whose watermark to take from upstream windows, or null if none applies. */
    private final @Nullable String upstreamTime;

    private final boolean tracked;
    private final Upstream upstream;
    private final Environment environment;
    private final StateTable saved;
    private final int task;
    private final int firstGroup;
    private final int peers;
    private final long leastGapMillis;
    private final Map<Long, Input> inputs = new HashMap<>();
    private final UnmarkedInputs unmarked;
    private final HoldFinder holds;
    private @Nullable Input lastInput;
    private long lastSplit;

    /** A clock that runs only while records arrive. */
    private long activeMillis;

    private long firstRecordAt = SplitTime.UNKNOWN;
    private long lastRecordAt;
    private long earliest = Long.MAX_VALUE;
    private List<Long> shared = List.of();
    private long sharedAt;

    Watermark(
            Windowing windowing,
            @Nullable String upstreamTime,
            Upstream upstream,
            State state,
            TopologyContext context) {
        this.windowing = windowing;
        this.upstreamTime = upstreamTime;
        this.tracked = Streams.isTracked(context);
        this.upstream = upstream;
        this.environment = Environment.of(context);
        this.saved = state.table("times");
        this.task = context.getThisTaskId();
        this.firstGroup = Tasks.keyGroups(context).from();
        this.leastGapMillis = ProgressMark.leastGapMillis(context);
        this.peers = Math.max(0, Streams.senders(context, Streams.WATERMARKS).size() - 1);
        this.unmarked = new UnmarkedInputs(windowing.lateness());
        this.holds = new HoldFinder(windowing);
        for (StateTable.Entry entry : saved.entries()) {
            input((Long) entry.key().get(0)).time.restore(entry.value());
            saved.remove(entry.key());
        }
    }

    private Input input(long split) {
        if (lastInput == null || split != lastSplit) {
            lastSplit = split;
            lastInput = inputs.computeIfAbsent(split, unused -> new Input(windowing, environment.millis()));
        }
        return lastInput;
    }

    private boolean isMarked(RecordId id) {
        return tracked && id.isIdentified();
    }

    /** Takes the time of a record that is neither late nor a replay. */
    void observe(RecordId id, int sender, long time, long now) {
        earliest = Math.min(earliest, time);
        if (id.isRedriven()) {
            // It says nothing of how far any split has come, and must not make a silent one seem idle.
            return;
        }
        tick(now);
        if (time - now > MAX_AHEAD_MILLIS) {
            return;
        }
        if (!isMarked(id)) {
            unmarked.observe(id.isIdentified() ? id.split() : sender, time, activeMillis, now);
            return;
        }
        Input input = input(id.split());
        input.silentMillis = 0;
        if (time - now <= CLOCK_SKEW_MILLIS) {
            input.presentAt = now;
        } else if (input.presentAt != SplitTime.UNKNOWN && now - input.presentAt < IDLE_MILLIS) {
            return;
        }
        input.time.observe(id.position(), time);
    }

    /**
     * Whether the record's own split had passed {@code deadline} before this record. Such a record is late even if its
     * window is still open, so that the result does not depend on timing.
     */
    boolean hadPassed(RecordId id, long deadline) {
        if (!isMarked(id)
                || id.isRedriven()
                || !input(id.split()).time.hadReached(id.position(), deadline + windowing.lateness())) {
            return false;
        }
        // A window's results are not in time order, so its own watermark decides whether they are late.
        return id.result() == null || (upstream.isKnown() && !hasUpstreamWatermark(id.split()));
    }

    private boolean hasUpstreamWatermark(long split) {
        return upstream.cards().stream()
                .anyMatch(card -> card.splits().containsKey(split) && upstreamWatermark(card) != null);
    }

    /** Takes a card's marks, and returns whether any acked prefix advanced. */
    boolean advance(Upstream.Progress card, long now) {
        boolean moved = false;
        for (ProgressMark.Split mark : card.splits().values()) {
            Input input = input(mark.id());
            moved |= input.mark != null && mark.ackedPrefix() > input.ackedPrefix();
            if (mark.activity() != ProgressMark.Activity.BEHIND) {
                input.silentMillis += Math.min(activeMillis - input.activeMillisAtMark, MAX_PAUSE_MILLIS);
            }
            if (!mark.equals(input.mark) || mark.activity() != ProgressMark.Activity.QUIET) {
                input.quietSince = now;
            }
            input.activeMillisAtMark = activeMillis;
            input.mark = mark;
            input.markedAt = now;
            input.time.advance(mark.ackedPrefix());
        }
        return moved;
    }

    long time(long now) {
        if (!upstream.isKnown()) {
            return SplitTime.UNKNOWN;
        }
        return LongStream.concat(bounds(now).mapToLong(HoldFinder.Bound::time), unmarked.times(activeMillis, now))
                .min()
                .orElse(SplitTime.UNKNOWN);
    }

    /** The input that the next window waits for, if records beyond that window have arrived. */
    Optional<TaskProgress.Hold> hold(long now) {
        long latest = inputs.values().stream()
                .mapToLong(input -> input.time.latest())
                .max()
                .orElse(SplitTime.UNKNOWN);
        Stream<HoldFinder.Bound> unheard =
                upstream.unheard().map(card -> new HoldFinder.Bound(card, 0, SplitTime.UNKNOWN, 0, true));
        return holds.find(Stream.concat(unheard, bounds(now)).toList(), lessLateness(latest), now);
    }

    /** The splits of the inputs whose records are furthest behind in time. None unless another input is ahead. */
    Set<Long> splitsOfLastInput() {
        NavigableMap<Long, Set<Long>> byTime = new TreeMap<>();
        for (Upstream.Progress card : upstream.cards()) {
            waitedFor(card)
                    .mapToLong(input -> input.time.latest())
                    .min()
                    .ifPresent(time -> byTime.computeIfAbsent(time, unused -> new HashSet<>())
                            .addAll(card.splits().keySet()));
        }
        return byTime.size() < 2
                ? Set.of()
                : requireNonNull(byTime.firstEntry()).getValue();
    }

    private Stream<HoldFinder.Bound> bounds(long now) {
        return upstream.byCard().entrySet().stream().flatMap(card -> bounds(card.getKey(), card.getValue(), now));
    }

    /** The watermarks of those of a card's splits that are waited for. */
    private Stream<HoldFinder.Bound> bounds(String id, Upstream.Progress card, long now) {
        Long upstreamWatermark = upstreamWatermark(card);
        if (upstreamWatermark != null) {
            // A window that is stuck says so itself. From here it looks like one that is merely long.
            return Stream.of(new HoldFinder.Bound(id, 0, upstreamWatermark, 0, false));
        }
        return waitedFor(card).map(input -> {
            ProgressMark.Split mark = requireNonNull(input.mark);
            return new HoldFinder.Bound(
                    id,
                    mark.id(),
                    lessLateness(reached(input, now)),
                    mark.ackedPrefix(),
                    mark.activity() != ProgressMark.Activity.QUIET);
        });
    }

    /** A card's splits, leaving out those that are ended, idle, or empty beside others with records. */
    private Stream<Input> waitedFor(Upstream.Progress card) {
        List<Input> splits = card.splits().keySet().stream().map(this::input).toList();
        boolean anyHasRecords = splits.stream().anyMatch(input -> input.time.lastTime() != SplitTime.UNKNOWN);
        return splits.stream()
                .filter(input -> input.ackedPrefix() != ProgressMark.ENDED
                        && !isIdle(input)
                        && !(anyHasRecords && isEmpty(input)));
    }

    private long lessLateness(long time) {
        return time == SplitTime.UNKNOWN ? time : time - windowing.lateness();
    }

    private static boolean isIdle(Input input) {
        return requireNonNull(input.mark).activity() != ProgressMark.Activity.BEHIND
                && input.silentMillis >= IDLE_MILLIS
                && !input.time.hasUnacked();
    }

    private boolean isEmpty(Input input) {
        return input.time.lastTime() == SplitTime.UNKNOWN
                && isQuietFor(input, EMPTY_MILLIS)
                && (firstRecordAt == SplitTime.UNKNOWN || input.markedAt - firstRecordAt >= EMPTY_MILLIS);
    }

    private long reached(Input input, long now) {
        SplitTime time = input.time;
        boolean trusted = isQuietFor(input, QUIET_MILLIS)
                && time.lastPosition() < input.ackedPrefix()
                && time.lastTime() != SplitTime.UNKNOWN
                && time.lastTime() - now <= CLOCK_SKEW_MILLIS;
        return trusted ? Math.max(time.ackedTime(), time.lastTime()) : time.ackedTime();
    }

    /** Whether the split has been quiet for this long, and every peer task has reported what it saw of those records. */
    private boolean isQuietFor(Input input, long millis) {
        return input.markedAt - input.quietSince >= millis
                && input.prefixOfPeers.values().stream()
                                .filter(prefix -> prefix >= input.ackedPrefix())
                                .count()
                        >= peers;
    }

    private @Nullable Long upstreamWatermark(Upstream.Progress card) {
        return upstreamTime == null ? null : card.watermarks().get(upstreamTime);
    }

    /** The values of a tuple for the peer tasks, if one is due. */
    Optional<List<Object>> share(long now) {
        if (peers == 0
                || Math.abs(now - sharedAt)
                        < Math.max(leastGapMillis, 1_000L * peers * inputs.size() / SHARED_SPLITS_PER_SECOND)) {
            return Optional.empty();
        }
        List<Long> update = new ArrayList<>(List.of(earliest));
        inputs.forEach((split, input) -> Collections.addAll(
                update,
                split,
                input.ackedPrefix(),
                input.time.ackedTime(),
                input.time.lastPosition(),
                input.time.lastTime()));
        if (update.equals(shared) && !unmarked.hasChanged() && Math.abs(now - sharedAt) < SHARE_AGAIN_MILLIS) {
            return Optional.empty();
        }
        shared = update;
        sharedAt = now;
        return Optional.of(new ArrayList<>(List.of(update, unmarked.share())));
    }

    /** Merges in a peer task's tuple, and returns the earliest time that the peer has seen. */
    @SuppressWarnings("unchecked") // As share() wrote it.
    OptionalLong receive(Tuple tuple, long now) {
        if (tuple.getSourceTask() == task) {
            return OptionalLong.empty();
        }
        List<Long> update = (List<Long>) tuple.getValue(0);
        for (int i = 1; i < update.size(); i += SHARED_WIDTH) {
            Input input = input(update.get(i));
            input.prefixOfPeers.put(tuple.getSourceTask(), update.get(i + 1));
            input.time.raise(update.get(i + 2));
            if (update.get(i + 3) > input.time.lastPosition()) {
                tick(now);
                input.silentMillis = 0;
                input.time.observe(update.get(i + 3), update.get(i + 4));
            }
        }
        if (unmarked.receive((List<Long>) tuple.getValue(1), activeMillis, now)) {
            tick(now);
        }
        return update.get(0) == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(update.get(0));
    }

    /** Puts the changed times into the state, because replays are filtered out and would not restore them. Drops retired splits. */
    void save(long now) {
        inputs.entrySet().removeIf(entry -> {
            List<Object> key = List.of(entry.getKey(), firstGroup);
            boolean gone = upstream.isKnown()
                    && now - entry.getValue().markedAt >= RETIRED_AFTER_MILLIS
                    && !listed(entry.getKey());
            if (gone) {
                saved.remove(key);
                lastInput = null;
            } else {
                entry.getValue().time.takeChange().ifPresent(stored -> saved.put(key, stored));
            }
            return gone;
        });
    }

    private boolean listed(long split) {
        return upstream.cards().stream().anyMatch(card -> card.splits().containsKey(split));
    }

    private void tick(long now) {
        if (firstRecordAt == SplitTime.UNKNOWN) {
            firstRecordAt = now;
        } else {
            activeMillis += Math.max(0, Math.min(now - lastRecordAt, MAX_PAUSE_MILLIS));
        }
        lastRecordAt = now;
    }
}
