package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Source;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.deployment.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The splits that one task of a source reads. */
final class Splits {
    /** Replay filters hold every record past the acked prefix, so one stuck record must eventually stop the reading. */
    private static final int MAX_PENDING = 200_000;

    private final Source.Positions positions;
    private final Lineage lineage;
    private final Map<String, Source.Offset> inherited;
    private final Map<String, SplitReading> splits = new LinkedHashMap<>();
    private boolean declared;
    private boolean reportsCatchingUp;
    private int pendingCount;
    private String lastName = "";
    private @Nullable SplitReading last;

    /**
     * {@code process} is a random number that names the split of a source without positions, so that its record ids are
     * unique to this process.
     */
    Splits(Source.Positions positions, Lineage lineage, Map<String, Source.Offset> offsets, long process) {
        this.positions = positions;
        this.lineage = lineage;
        this.inherited = new HashMap<>(offsets);
        if (positions != Source.Positions.SPLITS) {
            long id = positions == Source.Positions.NONE
                    ? SplitKind.UNPOSITIONED.split(lineage.split(Long.toString(process)))
                    : lineage.split(Source.ONLY_SPLIT);
            splits.put(Source.ONLY_SPLIT, new SplitReading(id, new Source.Start(offsets, false).only()));
            declared = true;
        }
    }

    boolean hasRoom() {
        return pendingCount < MAX_PENDING;
    }

    /**
     * Whether the task's marks can be relied on. While the store has its offset for another task's split, a later run would resume
     * from there, and so before what that task's marks call saved.
     */
    boolean canMark(Optional<Map<String, Source.Offset>> saved) {
        return declared && splits.keySet().containsAll(saved.orElse(Map.of()).keySet());
    }

    /**
     * Takes the source's current splits. Returns whether any is new or has its first cursor, so that its start must be
     * saved before it is read.
     */
    boolean declare(List<Source.Split> present) {
        boolean added = false;
        for (Source.Split split : present) {
            if (!splits.containsKey(split.name())) {
                added |= !inherited.containsKey(split.name());
                splits.put(
                        split.name(),
                        new SplitReading(
                                lineage.split(split.name()), inherited.getOrDefault(split.name(), split.next())));
            }
            SplitReading reading = requireNonNull(splits.get(split.name()));
            boolean hadNoCursor = reading.offset().cursor().isEmpty();
            reading.declare(split);
            added |= hadNoCursor && !reading.offset().cursor().isEmpty();
        }
        if (positions == Source.Positions.SPLITS) {
            Set<String> names = present.stream().map(Source.Split::name).collect(Collectors.toSet());
            splits.entrySet()
                    .removeIf(split ->
                            !names.contains(split.getKey()) && split.getValue().pendingCount() == 0);
            last = null;
        }
        declared = true;
        reportsCatchingUp = true;
        return added;
    }

    /** Registers a record as pending. Returns null if it has been read before. */
    SplitReading.@Nullable Pending read(String name, long position) {
        if (last == null || !name.equals(lastName)) {
            lastName = name;
            last = splits.get(name);
        }
        if (last == null) {
            throw new IllegalStateException(
                    "The source gave a record of the split \"" + name + "\" before it declared that split");
        }
        long place = positions == Source.Positions.NONE ? last.next() : position;
        if (place < last.next()) {
            return null;
        }
        pendingCount++;
        return last.read(place);
    }

    /** For this record, and those that were read from its split right after it. */
    void done(SplitReading.Pending first, int count) {
        pendingCount -= first.split().pendingCount();
        first.split().done(first.number(), count);
        pendingCount += first.split().pendingCount();
    }

    /** Marks the splits as caught up, unless the source declares its splits and so reports that itself. */
    void idle() {
        if (!reportsCatchingUp) {
            splits.values().forEach(split -> split.caughtUp(true));
        }
    }

    void outage() {
        splits.values().forEach(split -> split.caughtUp(false));
    }

    /** The offsets to save. Until the task's own splits are declared, these include all inherited offsets. */
    Map<String, Source.Offset> offsets() {
        Map<String, Source.Offset> offsets = new HashMap<>(declared ? Map.of() : inherited);
        splits.forEach((name, split) -> offsets.put(name, split.offset()));
        return offsets;
    }

    ProgressMark mark(long now, boolean ended, Optional<Map<String, Source.Offset>> saved) {
        List<ProgressMark.Split> marks = new ArrayList<>();
        splits.forEach((name, split) -> {
            ProgressMark.Split mark = ended
                    ? new ProgressMark.Split(split.id(), ProgressMark.ENDED, ProgressMark.Activity.QUIET)
                    : split.mark(now);
            marks.add(saved.map(offsets -> mark.savedTo(
                            offsets.containsKey(name) ? offsets.get(name).position() : Long.MIN_VALUE))
                    .orElse(mark));
        });
        return new ProgressMark(marks, Map.of());
    }
}
