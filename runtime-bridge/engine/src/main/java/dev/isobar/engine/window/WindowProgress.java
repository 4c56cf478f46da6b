package dev.isobar.engine.window;

import dev.isobar.api.window.Slices;
import dev.isobar.api.window.Windowing;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * How far a windowed step has come in one task. The position of a result is the watermark that makes it final. A position is
 * first open, then closed by the watermark, then released once its results are acked.
 *
 * <p>The last released position differs between key groups after a rescale, because their former tasks had not progressed
 * equally far.
 */
final class WindowProgress {
    private static final long NONE = -Windowing.END_OF_TIME;
    private static final List<String> CLOSED = List.of("closed");

    private final StateTable closedTable;
    private final StateTable releasedTable;
    private final KeyGroups groups;
    private final Slices slices;
    private final List<Integer> ownKey;
    private final long[] inherited;
    private long closed;
    private long released;

    /** The positions are the boundaries of these slices. */
    WindowProgress(State state, KeyGroups groups, Slices slices) {
        this.closedTable = state.table("windows");
        this.releasedTable = state.table("released");
        this.groups = groups;
        this.slices = slices;
        this.ownKey = List.of(groups.from(), groups.to());
        this.inherited = new long[groups.to() - groups.from()];
        Arrays.fill(inherited, NONE);
        for (StateTable.Entry entry : releasedTable.entries()) {
            KeyGroups shared = groups.intersection(new KeyGroups(
                    (Integer) entry.key().get(0), (Integer) entry.key().get(1)));
            for (int group = shared.from(); group < shared.to(); group++) {
                inherited[group - groups.from()] = Math.max(
                        inherited[group - groups.from()], (Long) entry.value().get(0));
            }
        }
        this.closed = closedTable.number(CLOSED, NONE);
        this.released = Arrays.stream(inherited).min().orElse(NONE);
    }

    long closed() {
        return closed;
    }

    void closeUntil(long watermark) {
        if (watermark > closed) {
            // Capped, so that only the end of the input closes everything, whatever watermark an upstream step sends.
            close(slices.upTo(Math.min(watermark, Windowing.END_OF_TIME / 2)));
        }
    }

    void closeAll() {
        close(Windowing.END_OF_TIME);
    }

    private void close(long position) {
        if (position > closed) {
            closed = position;
            closedTable.put(CLOSED, List.of(position));
        }
    }

    /** The position itself, if it is closed. */
    OptionalLong ifClosed(long position) {
        return position <= closed ? OptionalLong.of(position) : OptionalLong.empty();
    }

    /** The last position that is released for all key groups. */
    long released() {
        return released;
    }

    boolean isReleased(int group, long position) {
        return position <= released || (groups.contains(group) && position <= inherited[group - groups.from()]);
    }

    /** Releases the closed positions before this one, and returns whether there were any. */
    boolean releaseBefore(long position) {
        long last = position > closed ? closed : slices.upTo(position - 1);
        if (last <= released) {
            return false;
        }
        released = last;
        releasedTable.put(ownKey, List.of(last));
        for (StateTable.Entry entry : releasedTable.entries()) {
            if (!entry.key().equals(ownKey) && (Long) entry.value().get(0) <= last) {
                releasedTable.remove(entry.key());
            }
        }
        return true;
    }

    long ackedPrefix() {
        return released == Windowing.END_OF_TIME ? ProgressMark.ENDED : released + 1;
    }
}
