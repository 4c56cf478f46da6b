package dev.isobar.compiler.simulation;

import java.time.Instant;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** Virtual time, in milliseconds from the start of a schedule. Everything that happens is one of its events. */
final class Timeline {
    /** Just after European clocks go forward. 154 days before, they went back. */
    static final Instant START = Instant.parse("2026-03-29T01:01:30Z");

    /** A slow call lets time pass from within an event, so each one under way takes a part of the stack. */
    private static final int MOST_NESTED = 5;

    private record Event(long time, long order, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return time == other.time ? Long.compare(order, other.order) : Long.compare(time, other.time);
        }
    }

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long scheduled;
    private int nested;

    long now() {
        return now;
    }

    void after(long millis, Runnable action) {
        events.add(new Event(now + millis, scheduled++, action));
    }

    boolean canPass() {
        return nested < MOST_NESTED;
    }

    void pass(long millis) {
        long end = now + millis;
        nested++;
        while (!events.isEmpty() && events.peek().time() <= end) {
            Event next = events.remove();
            now = next.time();
            next.action().run();
        }
        nested--;
        now = Math.max(now, end);
    }

    /** Returns whether the condition came true in time. */
    boolean passUntil(BooleanSupplier condition, long limit) {
        long end = now + limit;
        while (!condition.getAsBoolean()) {
            if (now >= end) {
                return false;
            }
            pass(250);
        }
        return true;
    }
}
