package dev.isobar.engine.checkpoint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Event time for inputs that have no acked prefix: those from a raw spout, or in a topology with no ackers. Each sender's time counts as soon as its next record confirms it, so the lateness must also cover reordering on the way.
 */
final class UnmarkedInputs {
    private static final class Sender {
        private long confirmed = SplitTime.UNKNOWN;
        private long last = SplitTime.UNKNOWN;
        private long heardAt;
        private long busyThen;

        long reached(long now) {
            boolean believed = now - heardAt >= Watermark.QUIET_MILLIS && last <= now;
            return believed ? Math.max(confirmed, last) : confirmed;
        }
    }

    private final long lateness;
    private final Map<Long, Sender> senders = new HashMap<>();
    private long firstAt;
    private boolean hasNews;

    /**
     * The latest time of any sender dropped as idle. Older times from peers are ignored, so that they do not revive it.
     */
    private long forgotten = SplitTime.UNKNOWN;

    UnmarkedInputs(long lateness) {
        this.lateness = lateness;
    }

    void saw(long id, long time, long busy, long now) {
        Sender sender = heard(id, busy, now);
        sender.confirmed = Math.max(sender.confirmed, Math.min(sender.last, time));
        sender.last = time;
        hasNews = true;
    }

    private Sender heard(long id, long busy, long now) {
        firstAt = senders.isEmpty() ? now : firstAt;
        Sender sender = senders.computeIfAbsent(id, unused -> new Sender());
        sender.heardAt = now;
        sender.busyThen = busy;
        return sender;
    }

    /**
     * The watermark of each sender that is not idle. Senders are not declared, so all are UNKNOWN for a moment after the first appears.
     */
    LongStream times(long busy, long now) {
        senders.values().removeIf(sender -> {
            boolean idle = busy - sender.busyThen >= Watermark.IDLE_MILLIS;
            forgotten = idle ? Math.max(forgotten, sender.confirmed) : forgotten;
            return idle;
        });
        return senders.values().stream()
                .mapToLong(sender -> now - firstAt < Watermark.EMPTY_MILLIS ? SplitTime.UNKNOWN : sender.reached(now))
                .map(time -> time == SplitTime.UNKNOWN ? time : time - lateness);
    }

    boolean hasNews() {
        return hasNews;
    }

    /**
     * Each sender's id and confirmed time, for the peer tasks.
     */
    List<Long> share() {
        hasNews = false;
        List<Long> news = new ArrayList<>();
        senders.forEach((id, sender) -> Collections.addAll(news, id, sender.confirmed));
        return news;
    }

    /**
     * Merges in what a peer has shared, and returns whether any sender's time rose.
     */
    boolean hear(List<Long> news, long busy, long now) {
        boolean any = false;
        for (int i = 0; i < news.size(); i += 2) {
            Sender known = senders.get(news.get(i));
            if (news.get(i + 1) > (known == null ? forgotten : known.confirmed)) {
                heard(news.get(i), busy, now).confirmed = news.get(i + 1);
                any = true;
            }
        }
        return any;
    }
}
