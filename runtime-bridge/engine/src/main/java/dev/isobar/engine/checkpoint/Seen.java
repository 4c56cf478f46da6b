package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.Mark;
import dev.isobar.engine.host.Stamp;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.Table;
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
    /** How many values a checkpoint holds for each tuple. */
    private static final int WIDTH = 3;

    enum Verdict {
        NEW,
        /** A replay, with nothing to emit. */
        DONE,
        /** A replay of a tuple that was answered, and whose answer may have been lost. */
        ANSWERED
    }

    /** A lane in one life. Each checkpoint adds one entry for it: number, branch and answer of each new tuple, in a row. */
    private final class Life {
        private final int lane;
        private final long life;
        private final List<Long> name;
        private final Map<Id, Boolean> answered = new HashMap<>();
        private final List<Batch> saved = new ArrayList<>();
        private List<Object> unsaved = new ArrayList<>();
        private long floor;

        Life(List<Long> name) {
            this.lane = Math.toIntExact(name.get(0));
            this.life = name.get(1);
            this.name = name;
            this.floor = floors.number(name, Long.MIN_VALUE);
        }

        void add(long number, long branch, boolean wasAnswered) {
            answered.put(new Id(number, branch), wasAnswered);
            unsaved.add(number);
            unsaved.add(branch);
            unsaved.add(wasAnswered);
        }

        void adopt(Table.Entry batch) {
            List<?> tuples = batch.value();
            for (int i = 0; i < tuples.size(); i += WIDTH) {
                answered.put(id(tuples, i), (Boolean) tuples.get(i + 2));
            }
            saved.add(Batch.of(batch));
        }

        void save() {
            if (!unsaved.isEmpty()) {
                saved.add(Batch.of(batches.put(List.of(name, unsaved.get(0), unsaved.get(1)), unsaved)));
                unsaved = new ArrayList<>();
            }
        }

        void raiseFloor(long to) {
            if (to <= floor) {
                return;
            }
            floor = to;
            save();
            saved.stream().filter(this::isPassed).forEach(batch -> forget(batch.entry()));
            if (saved.removeIf(this::isPassed)) {
                floors.put(name, List.of(floor));
            }
        }

        private boolean isPassed(Batch batch) {
            return batch.highest() < floor;
        }

        private void forget(Table.Entry batch) {
            List<?> tuples = batch.value();
            for (int i = 0; i < tuples.size(); i += WIDTH) {
                answered.remove(id(tuples, i));
            }
            batches.remove(batch.key());
        }

        void discard() {
            saved.forEach(batch -> batches.remove(batch.entry().key()));
            floors.remove(name);
        }
    }

    private record Batch(Table.Entry entry, long highest) {
        static Batch of(Table.Entry entry) {
            long highest = Long.MIN_VALUE;
            for (int i = 0; i < entry.value().size(); i += WIDTH) {
                highest = Math.max(highest, (Long) entry.value().get(i));
            }
            return new Batch(entry, highest);
        }
    }

    /** A record's own methods are several times slower until the JIT's second compiler has seen them. */
    private record Id(long number, long branch) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Id id && number == id.number && branch == id.branch;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(number ^ branch);
        }
    }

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
        floors.entries().forEach(floor -> life(floor.key()));
        batches.entries().forEach(batch -> life((List<?>) batch.key().get(0)).adopt(batch));
    }

    /** Empty where this task cannot rely on one. */
    Optional<Stamp> stampIn(String origin, int sender) {
        Optional<Stamp> stamp = Stamp.in(origin, sender);
        return stamp.isPresent() && lanes.contains(stamp.get().lane()) ? stamp : Optional.empty();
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
        life(stamp).add(stamp.number(), stamp.branch(), answered);
    }

    void mark(int lane, Mark mark) {
        latest = null;
        lives.values().removeIf(life -> {
            boolean past = life.lane == lane && life.life != mark.life();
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
        if (latest == null || latest.lane != stamp.lane() || latest.life != stamp.life()) {
            latest = life(List.of((long) stamp.lane(), stamp.life()));
        }
        return latest;
    }

    private Life life(List<?> name) {
        return lives.computeIfAbsent(List.of((Long) name.get(0), (Long) name.get(1)), Life::new);
    }

    private static Id id(List<?> tuples, int at) {
        return new Id((Long) tuples.get(at), (Long) tuples.get(at + 1));
    }
}
