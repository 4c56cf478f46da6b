package dev.isobar.components.deduplicate;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.engine.state.KeyedStep;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.Table;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** Passes on the first row with each key, and drops the others until that first one is forgotten. */
@SuppressWarnings("NullAway.Init") // restore() comes first.
public final class Deduplicate implements KeyedStep {
    private static final long serialVersionUID = 1;

    private final List<String> fields;
    private final List<String> key;
    private final long memoryMillis;
    private transient State state;

    /** For each key, the time, place and life of its first row. */
    private transient Table firsts;

    private transient Deque<List<?>> oldestFirst;

    public Deduplicate(List<String> fields, List<String> key, Duration memory) {
        this.fields = List.copyOf(fields);
        this.key = List.copyOf(key);
        this.memoryMillis = memory.toMillis();
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public void restore(State checkpoint) {
        state = checkpoint;
        firsts = checkpoint.table("firsts");
        oldestFirst = firsts.entries().stream()
                .<List<?>>map(Table.Entry::key)
                .sorted(Comparator.comparingLong(id -> firsts.number(id, 0)))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    @Override
    public void apply(Row row, Arrival arrival, Output out) throws BadValueException {
        expire(arrival.now());
        List<?> id = State.select(row, key);
        List<?> first = firsts.get(id);
        if (first == null) {
            state.requireRoom();
            oldestFirst.add(id);
            firsts.put(id, List.of(arrival.now(), arrival.place(), arrival.life()));
            repeat(row, out);
        } else if (first.get(1).equals(arrival.place()) && !first.get(2).equals(arrival.life())) {
            // The first row itself, read again by a restarted source. It may never have got past this step.
            firsts.put(id, List.of(first.get(0), arrival.place(), arrival.life()));
            repeat(row, out);
        }
    }

    @Override
    public void repeat(Row row, Output out) {
        out.emit(row.select(fields));
    }

    @Override
    public void expire(long now) {
        while (!oldestFirst.isEmpty() && now - firsts.number(oldestFirst.getFirst(), 0) >= memoryMillis) {
            firsts.remove(oldestFirst.removeFirst());
        }
    }
}
