package dev.isobar.engine.window;

import dev.isobar.api.window.Windowing;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.util.Arrays;
import java.util.List;

/**
 * The end of the last released window, by key group. It differs between key groups after a rescale, because their former
 * tasks had not progressed equally far.
 */
final class ReleasedWindows {
    static final long NONE = -Windowing.END_OF_TIME;

    private final StateTable table;
    private final KeyGroups groups;
    private final List<Integer> ownKey;
    private final long[] inherited;
    private long all;

    ReleasedWindows(State state, KeyGroups groups) {
        this.table = state.table("released");
        this.groups = groups;
        this.ownKey = List.of(groups.from(), groups.to());
        this.inherited = new long[groups.to() - groups.from()];
        Arrays.fill(inherited, NONE);
        for (StateTable.Entry entry : table.entries()) {
            KeyGroups shared = groups.intersection(new KeyGroups(
                    (Integer) entry.key().get(0), (Integer) entry.key().get(1)));
            for (int group = shared.from(); group < shared.to(); group++) {
                inherited[group - groups.from()] = Math.max(
                        inherited[group - groups.from()], (Long) entry.value().get(0));
            }
        }
        this.all = Arrays.stream(inherited).min().orElse(NONE);
    }

    long ofAll() {
        return all;
    }

    long of(int group) {
        return groups.contains(group) ? Math.max(all, inherited[group - groups.from()]) : all;
    }

    void raise(long end) {
        all = end;
        table.put(ownKey, List.of(end));
        for (StateTable.Entry entry : table.entries()) {
            if (!entry.key().equals(ownKey) && (Long) entry.value().get(0) <= end) {
                table.remove(entry.key());
            }
        }
    }
}
