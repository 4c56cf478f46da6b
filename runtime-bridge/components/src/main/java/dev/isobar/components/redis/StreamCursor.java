package dev.isobar.components.redis;

import java.util.ArrayList;
import java.util.List;

/**
 * The entries that come next in a stream. Ids have gaps, so only a list can tell how many entries a trim has removed past
 * the acked prefix. The list also preserves a group's pending entries after they are acked in Redis.
 *
 * @param entries the positions of all entries to read before {@code until}
 * @param added how many entries were ever added before {@code until}, or {@link #UNKNOWN}
 * @param pending whether these are a group's pending entries, with acked entries between them
 */
record StreamCursor(List<Long> entries, long until, long added, boolean pending) {
    /** Redis counts added entries only from version 7. */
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

    /** Entries are delta-encoded, to keep the text short. */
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

    /** Where to set the group once all entries before this position are done. Pending entries count as delivered already. */
    StreamCursor groupAt(long position) {
        int left = entriesFrom(position).size();
        if (pending || left == 0) {
            return at(until, added);
        }
        int done = entries.size() - left;
        return at(done == 0 ? position : entries.get(done - 1) + 1, added == UNKNOWN ? UNKNOWN : added - left);
    }
}
