package dev.isobar.components.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.host.Mark;
import dev.isobar.components.host.Stamp;
import dev.isobar.components.state.State;
import dev.isobar.components.state.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows which tuples are in a task's state, and is checkpointed with it. It remembers only those above their lane's
 * floor: anything below has been here.
 */
final class Seen {
    enum Verdict {
        NEW,
        /** A replay, with nothing to emit. */
        DONE,
        /** A replay of a tuple that was answered, and whose answer may have been lost. */
        ANSWERED
    }

    /** A lane in one life. Each checkpoint adds one entry for it: number, branch and answer of each new tuple. */
    private final class Life {
        private final List<Long> name;
        private final Map<Id, Boolean> answered = new HashMap<>();
        private final Map<List<?>, Long> highestByBatch = new HashMap<>();
        private List<List<?>> unsaved = new ArrayList<>();
        private long floor;

        Life(List<Long> name) {
            this.name = name;
            this.floor = floors.number(name, Long.MIN_VALUE);
        }

        void adopt(List<?> key, List<?> batch) {
            for (Object item : batch) {
                List<?> tuple = (List<?>) item;
                answered.put(id(tuple), (Boolean) tuple.get(2));
                highestByBatch.merge(key, (Long) tuple.get(0), Math::max);
            }
        }

        void save() {
            if (!unsaved.isEmpty()) {
                List<?> key = List.of(name, List.copyOf(unsaved.get(0).subList(0, 2)));
                batches.put(key, unsaved);
                highestByBatch.put(
                        key,
                        unsaved.stream()
                                .mapToLong(tuple -> (Long) tuple.get(0))
                                .max()
                                .orElseThrow());
                unsaved = new ArrayList<>();
            }
        }

        void raiseFloor(long to) {
            if (to <= floor) {
                return;
            }
            floor = to;
            save();
            highestByBatch.entrySet().removeIf(batch -> {
                if (batch.getValue() >= floor) {
                    return false;
                }
                requireNonNull(batches.get(batch.getKey())).forEach(tuple -> answered.remove(id((List<?>) tuple)));
                batches.remove(batch.getKey());
                floors.put(name, List.of(floor));
                return true;
            });
        }

        void discard() {
            highestByBatch.keySet().forEach(batches::remove);
            floors.remove(name);
        }
    }

    private record Id(long number, long branch) {}

    private final Set<Integer> lanes;
    private final Table floors;
    private final Table batches;
    private final Map<List<Long>, Life> lives = new HashMap<>();
    private @Nullable Life latest;

    /** Only the tuples of {@code lanes} are known again, since only their marks let it forget. */
    Seen(State state, Set<Integer> lanes) {
        this.lanes = lanes;
        this.floors = state.table("floors");
        this.batches = state.table("seen");
        floors.entries().keySet().forEach(this::life);
        batches.entries().forEach((key, batch) -> life((List<?>) key.get(0)).adopt(key, batch));
    }

    /** Empty where this task cannot rely on one. */
    Optional<Stamp> stampIn(String origin, int sender) {
        return Stamp.in(origin, sender).filter(stamp -> lanes.contains(stamp.lane()));
    }

    Verdict verdict(Stamp stamp) {
        Life life = life(stamp);
        if (stamp.number() < life.floor) {
            return Verdict.DONE;
        }
        Boolean answered = life.answered.get(new Id(stamp.number(), stamp.branch()));
        if (answered == null) {
            return Verdict.NEW;
        }
        return answered ? Verdict.ANSWERED : Verdict.DONE;
    }

    void add(Stamp stamp, boolean answered) {
        Life life = life(stamp);
        life.answered.put(new Id(stamp.number(), stamp.branch()), answered);
        life.unsaved.add(List.of(stamp.number(), stamp.branch(), answered));
    }

    void mark(int lane, Mark mark) {
        latest = null;
        lives.values().removeIf(life -> {
            boolean past = life.name.get(0) == lane && life.name.get(1) != mark.life();
            if (past) {
                life.discard();
            }
            return past;
        });
        life(List.of((long) lane, mark.life())).raiseFloor(mark.floor());
    }

    /** Puts what has been added into the state. */
    void save() {
        lives.values().forEach(Life::save);
    }

    private Life life(Stamp stamp) {
        if (latest == null || latest.name.get(0) != stamp.lane() || latest.name.get(1) != stamp.life()) {
            latest = life(List.of((long) stamp.lane(), stamp.life()));
        }
        return latest;
    }

    private Life life(List<?> name) {
        return lives.computeIfAbsent(List.of((Long) name.get(0), (Long) name.get(1)), Life::new);
    }

    private static Id id(List<?> tuple) {
        return new Id((Long) tuple.get(0), (Long) tuple.get(1));
    }
}
