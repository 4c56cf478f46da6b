package dev.isobar.engine.state;

import java.util.List;

/**
 * A range of key groups. Every key belongs to one of a fixed number of groups, and each task owns a range of them, so that
 * state can be redistributed when the number of tasks changes.
 *
 * @param to exclusive
 */
public record KeyGroups(int from, int to) {
    /** Greater than the largest number of tasks that a card can have. */
    public static final int COUNT = 4_096;

    public static final KeyGroups ALL = new KeyGroups(0, COUNT);

    public static int ofKey(List<?> key) {
        return ofHash(Hashes.of(key));
    }

    public static int ofHash(long hash) {
        return Math.floorMod(hash, COUNT);
    }

    /** The index of the task that owns a group. */
    public static int owner(int group, int tasks) {
        return group * tasks / COUNT;
    }

    public static KeyGroups ofTask(int index, int tasks) {
        return new KeyGroups((index * COUNT + tasks - 1) / tasks, ((index + 1) * COUNT + tasks - 1) / tasks);
    }

    public boolean contains(int group) {
        return from <= group && group < to;
    }

    public KeyGroups intersection(KeyGroups other) {
        return new KeyGroups(Math.max(from, other.from), Math.min(to, other.to));
    }
}
