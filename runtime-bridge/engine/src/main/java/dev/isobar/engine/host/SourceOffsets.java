package dev.isobar.engine.host;

import dev.isobar.api.Source;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a source's offsets in one run from the store, for a task that is not the source's. Splits are given by their ids. */
public final class SourceOffsets {
    private SourceOffsets() {}

    /** Where the run resumes each split that it inherits: an offset for each task that takes a turn at its positions. */
    public static Map<Long, List<Long>> resumed(ParentState source, Source.Positions positions) throws IOException {
        int tasks = source.tasks(KeyGroups.ALL).size();
        Map<Long, List<Long>> resumed = new HashMap<>();
        for (int index = 0; index < (positions == Source.Positions.NUMBERED ? tasks : 1); index++) {
            OffsetEntries start = OffsetEntries.in(new OffsetInheritance(positions, index, tasks).from(source));
            start.offsets().forEach((split, offset) -> {
                // A task with no share starts beyond every record.
                if (!start.finished() && offset.position() < Long.MAX_VALUE) {
                    resumed.computeIfAbsent(source.lineage().split(split), unused -> new ArrayList<>())
                            .add(offset.position());
                }
            });
        }
        return resumed;
    }

    /** Every split that a run which has been replaced may have read. */
    public static Set<Long> splits(ParentState source) throws IOException {
        Set<String> names = new HashSet<>(Set.of(Source.ONLY_SPLIT));
        for (int index : source.tasks(KeyGroups.ALL)) {
            source.latest(index)
                    .ifPresent(entries ->
                            names.addAll(OffsetEntries.in(entries).offsets().keySet()));
        }
        Set<Long> splits = new HashSet<>();
        names.forEach(name -> splits.add(source.lineage().split(name)));
        return splits;
    }

    /**
     * For each split that may yet be read again after a crash or a redeploy, the position from which that is so. Empty until
     * all the source's tasks have started.
     */
    public static Optional<Map<Long, Long>> saved(ParentState source, Source.Positions positions) throws IOException {
        Map<Long, Long> saved = new HashMap<>();
        boolean finished = true;
        for (int index : source.tasks(KeyGroups.ALL)) {
            Optional<OffsetEntries> task = source.latest(index).map(OffsetEntries::in);
            if (task.isEmpty()) {
                return Optional.empty();
            }
            finished &= task.get().finished();
            task.get()
                    .offsets()
                    .forEach((split, offset) ->
                            saved.merge(source.lineage().split(split), offset.position(), Math::min));
            if (positions == Source.Positions.NUMBERED && task.get().offsets().isEmpty()) {
                saved.put(source.lineage().split(Source.ONLY_SPLIT), 0L);
            }
        }
        return Optional.of(finished ? Map.of() : saved);
    }
}
