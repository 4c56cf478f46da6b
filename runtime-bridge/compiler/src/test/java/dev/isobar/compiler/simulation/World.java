package dev.isobar.compiler.simulation;

import dev.isobar.engine.host.RecordId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** What all the runs of one schedule share: time, chance, and the services outside Storm. */
final class World {
    final Timeline time = new Timeline();
    final Random random;
    final Faults faults;
    final Set<Safeguard> switchedOff;
    final Path logs;
    final Map<String, Topic> topics = new TreeMap<>();
    final Map<String, MemoryStore.Partition> store = new HashMap<>();
    final Map<String, Table> tables = new TreeMap<>();

    /** Kept only where replays are to be disguised. */
    final Set<RecordId> emitted = new HashSet<>();

    /** Failures that neither a fault nor the fencing explains. */
    final List<Throwable> defects = new ArrayList<>();

    /** What happened, for the message of a failure. */
    final List<String> history = new ArrayList<>();

    /** A rollback forgets a lookup's answers, and cannot take back a row whose key the new answers never give. */
    boolean lookupsChange;

    /** Whether lookups and the user's steps reject a record now and then. */
    boolean verdictsChange;

    /** While a drain lasts, sources give only records that have been read before. */
    boolean draining;

    private final Map<String, Long> furthestRead = new HashMap<>();

    World(long seed, Set<Safeguard> switchedOff, Path logs) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.faults = new Faults(random, time);
        this.switchedOff = switchedOff;
        this.logs = logs;
    }

    boolean mayRead(String split, long position) {
        if (!draining) {
            furthestRead.merge(split, position, Math::max);
        }
        return position <= furthestRead.getOrDefault(split, -1L);
    }

    boolean rejectsByChance() {
        return verdictsChange && random.nextInt(4) == 0;
    }

    Table table(String sink) {
        return tables.computeIfAbsent(sink, unused -> new Table());
    }

    void note(String event) {
        history.add("%7d ms  %s".formatted(time.now(), event));
    }
}
