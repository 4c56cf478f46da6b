package dev.isobar.components.redis;

import java.util.ArrayList;
import java.util.List;

/**
 * The entries that come next in a stream. Ids leave gaps, so only a list tells how many are missing after a trim, wherever
 * in it the acked prefix ends. It also keeps which entries a group had left pending, once they have been acked there.
 *
 * @param entries the positions of all that are to be read before {@code until}
 * @param added how many entries were ever added before {@code until}, or {@link #UNKNOWN}
 * @param pending whether the entries are a group's pending ones, with others between them that it has acked
 */
record StreamCursor(List<Long> entries, long until, long added, boolean pending) {
    /** Redis counts the entries that are added since version 7. */
    static final long UNKNOWN = -1;

    /** The position of the lowest id that an entry can have. */
    static final long FIRST = 1;

    private static final int RADIX = Character.MAX_RADIX;

    static StreamCursor at(long position, long added) {
        return new StreamCursor(List.of(), position, added, false);
    }

    /** The inverse of {@link #text()}. */
    static StreamCursor parse(String text) {
        String[] parts = text.split(" ", -1);
        List<Long> entries = new ArrayList<>();
        long position = 0;
        for (int i = 3; i < parts.length; i++) {
            position += Long.parseLong(parts[i], RADIX);
            entries.add(position);
        }
        return new StreamCursor(
                entries, Long.parseLong(parts[1]), Long.parseLong(parts[2]), parts[0].equals("pending"));
    }

    /** Each entry is given by its distance from the one before, which is short. */
    String text() {
        StringBuilder text = new StringBuilder((pending ? "pending " : "new ") + until + " " + added);
        long before = 0;
        for (long position : entries) {
            text.append(' ').append(Long.toString(position - before, RADIX));
            before = position;
        }
        return text.toString();
    }

    List<Long> entriesFrom(long position) {
        return entries.stream().filter(entry -> entry >= position).toList();
    }

    /** Where a group belongs once all before this position is done. It has been given its pending entries already. */
    StreamCursor groupAt(long position) {
        int left = entriesFrom(position).size();
        if (pending || left == 0) {
            return at(until, added);
        }
        int done = entries.size() - left;
        return at(done == 0 ? position : entries.get(done - 1) + 1, added == UNKNOWN ? UNKNOWN : added - left);
    }
}
