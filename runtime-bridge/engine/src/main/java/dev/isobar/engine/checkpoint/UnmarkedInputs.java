package dev.isobar.engine.checkpoint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Event time for inputs that have no acked prefix: those from a raw spout, or in a topology with no ackers. Each sender's
 * time counts as soon as its next record confirms it, so the lateness must also cover reordering on the way.
 */
final class UnmarkedInputs {
    private static final class Sender {
        private long confirmed = SplitTime.UNKNOWN;
        private long last = SplitTime.UNKNOWN;
        private long seenAt;
        private long activeMillisWhenSeen;

        long reached(long now) {
            boolean trusted = now - seenAt >= Watermark.QUIET_MILLIS && last <= now;
            return trusted ? Math.max(confirmed, last) : confirmed;
        }
    }

    private final long lateness;
    private final Map<Long, Sender> senders = new HashMap<>();
    private long firstAt;
    private boolean hasChanged;

    /** The latest time of any sender dropped as idle. Older times from peers are ignored, so that they do not revive it. */
    private long forgotten = SplitTime.UNKNOWN;

    UnmarkedInputs(long lateness) {
        this.lateness = lateness;
    }

    void observe(long id, long time, long activeMillis, long now) {
        Sender sender = touch(id, activeMillis, now);
        sender.confirmed = Math.max(sender.confirmed, Math.min(sender.last, time));
        sender.last = time;
        hasChanged = true;
    }

    private Sender touch(long id, long activeMillis, long now) {
        firstAt = senders.isEmpty() ? now : firstAt;
        Sender sender = senders.computeIfAbsent(id, unused -> new Sender());
        sender.seenAt = now;
        sender.activeMillisWhenSeen = activeMillis;
        return sender;
    }

    /**
     * The watermark of each sender that is not idle. Senders are not declared, so all are UNKNOWN for a moment after the
     * first appears.
     */
    LongStream times(long activeMillis, long now) {
        senders.values().removeIf(sender -> {
            boolean idle = activeMillis - sender.activeMillisWhenSeen >= Watermark.IDLE_MILLIS;
            forgotten = idle ? Math.max(forgotten, sender.confirmed) : forgotten;
            return idle;
        });
        return senders.values().stream()
                .mapToLong(sender -> now - firstAt < Watermark.EMPTY_MILLIS ? SplitTime.UNKNOWN : sender.reached(now))
                .map(time -> time == SplitTime.UNKNOWN ? time : time - lateness);
    }

    boolean hasChanged() {
        return hasChanged;
    }

    /** Each sender's id and confirmed time, for the peer tasks. */
    List<Long> share() {
        hasChanged = false;
        List<Long> update = new ArrayList<>();
        senders.forEach((id, sender) -> Collections.addAll(update, id, sender.confirmed));
        return update;
    }

    /** Merges in what a peer has shared, and returns whether any sender's time rose. */
    boolean receive(List<Long> update, long activeMillis, long now) {
        boolean any = false;
        for (int i = 0; i < update.size(); i += 2) {
            Sender known = senders.get(update.get(i));
            if (update.get(i + 1) > (known == null ? forgotten : known.confirmed)) {
                touch(update.get(i), activeMillis, now).confirmed = update.get(i + 1);
                any = true;
            }
        }
        return any;
    }
}
