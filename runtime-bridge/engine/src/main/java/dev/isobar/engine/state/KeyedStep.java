package dev.isobar.engine.state;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import java.util.Map;

/** A step that answers each row at once, from what it remembers of the row's key. */
public interface KeyedStep extends Step {
    /**
     * How a row arrived.
     *
     * @param place where in its source the row was read; empty where that is not known
     * @param life of that source: the same place in another life is the same row, read again
     * @param now in milliseconds
     */
    record Arrival(String place, long life, long now) {}

    /** Called before the first row, with the last checkpoint. */
    void restore(State state);

    /** Handles a row that is no known replay. An exception must leave the state as it was. */
    void apply(Row row, Arrival arrival, Output out) throws BadValueException;

    /** Answers the replay of a row that it has answered before, since that answer may not have arrived. */
    void repeat(Row row, Output out);

    /** Forgets what has grown too old. */
    default void expire(long now) {}

    /** With no checkpoints, as in a preview. */
    @Override
    default void open(Task task) {
        restore(State.of(Map.of()));
    }

    @Override
    default void apply(Row row, Output out) throws BadValueException {
        apply(row, new Arrival("", 0, System.currentTimeMillis()), out);
    }
}
