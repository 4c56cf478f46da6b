package dev.isobar.engine.host;

import dev.isobar.api.Source;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the first checkpoint of task {@code index} of a source with {@code count} tasks. */
record OffsetInheritance(Source.Positions positions, int index, int count) implements Checkpoints.Inheritance {
    @Override
    public Map<String, byte[]> from(ParentState card) throws IOException {
        Optional<OffsetEntries> same = positions == Source.Positions.NUMBERED ? sameShare(card) : Optional.empty();
        if (same.isEmpty()) {
            return card.shared(() -> lowest(card).entries());
        }
        boolean finished = same.get().finished()
                && OffsetEntries.in(card.shared(() -> lowest(card).entries())).finished();
        return new OffsetEntries(offsetsOf(same.get()), Map.of(), finished).entries();
    }

    /** Splits may be assigned differently now, so every task gets each split's lowest offset among the earlier tasks. */
    private OffsetEntries lowest(ParentState card) throws IOException {
        List<OffsetEntries> tasks = new ArrayList<>();
        card.inherit(KeyGroups.ALL, false, (entries, segments, groups) -> tasks.add(OffsetEntries.in(entries)));
        Map<String, Source.Offset> offsets = new HashMap<>();
        Map<String, Source.Offset> starts = new HashMap<>();
        tasks.forEach(task -> lower(offsets, offsetsOf(task)));
        if (positions == Source.Positions.SPLITS) {
            addRolledBackStarts(card, starts);
            starts.forEach(offsets::putIfAbsent);
        }
        return new OffsetEntries(offsets, starts, tasks.stream().allMatch(OffsetEntries::finished));
    }

    private Map<String, Source.Offset> offsetsOf(OffsetEntries task) {
        return positions == Source.Positions.NUMBERED
                ? Map.of(Source.ONLY_SPLIT, new Source.Start(task.offsets(), false).only())
                : task.offsets();
    }

    /**
     * The checkpoint of the task with the same index, if the number of tasks is unchanged and so is its share. Resuming
     * there avoids rereading finished records, which a build that derives different tuples from them would apply twice.
     */
    private Optional<OffsetEntries> sameShare(ParentState card) throws IOException {
        Optional<ParentState> parent = card.parent();
        if (parent.isEmpty() || parent.get().tasks(KeyGroups.ALL).size() != count) {
            return Optional.empty();
        }
        Optional<Map<String, byte[]>> entries =
                parent.get().part(index, KeyGroups.ALL).entries();
        return entries.isPresent() ? entries.map(OffsetEntries::in) : sameShare(parent.get());
    }

    /**
     * Collects where the rolled-back runs began each split. A split that the savepoint lacks must resume there, because its
     * consumer group's offset has moved on since.
     */
    private static void addRolledBackStarts(ParentState card, Map<String, Source.Offset> starts) throws IOException {
        for (ParentState run : card.rolledBack()) {
            addStarts(run, true, starts);
        }
        Optional<ParentState> parent = card.parent();
        if (parent.isPresent()) {
            addStarts(parent.get(), false, starts);
        }
    }

    /** Adds a rolled-back run's starts. For a task that never started, adds those that it would have inherited. */
    private static void addStarts(ParentState run, boolean rolledBack, Map<String, Source.Offset> starts)
            throws IOException {
        boolean allStarted = true;
        for (int task : run.tasks(KeyGroups.ALL)) {
            Optional<Map<String, byte[]>> entries =
                    run.part(task, KeyGroups.ALL).entries();
            allStarted &= entries.isPresent();
            if (rolledBack && entries.isPresent()) {
                lower(starts, OffsetEntries.in(entries.get()).starts());
            }
        }
        if (!allStarted) {
            addRolledBackStarts(run, starts);
        }
    }

    private static void lower(Map<String, Source.Offset> least, Map<String, Source.Offset> offsets) {
        offsets.forEach((split, offset) -> least.merge(split, offset, (a, b) -> a.position() <= b.position() ? a : b));
    }
}
