package dev.isobar.engine.state;

import dev.isobar.api.StateStore;
import java.util.HashMap;
import java.util.Map;

/** A task's checkpoint in memory, from which a test restores its state as a restarted worker would. */
public final class Checkpoint {
    private final Map<String, byte[]> entries = new HashMap<>();

    public StateStore.Changes save(State state) {
        StateStore.Changes changes = state.takeChanges();
        entries.putAll(changes.written());
        entries.keySet().removeAll(changes.removed());
        return changes;
    }

    public void clear() {
        entries.clear();
    }

    public State restore() {
        return State.of(entries);
    }
}
