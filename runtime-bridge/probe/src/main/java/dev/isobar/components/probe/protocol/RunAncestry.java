package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;

/**
 * The runs that the present state comes from, and where each resumed its input. It tells whether a dead letter still stands
 * for a record that the results lack.
 *
 * @param origin the last run that started with no state
 * @param runs the latest ones since then, oldest first. A run that was rolled back is not among them
 */
public record RunAncestry(String origin, List<Run> runs) {
    private static final int VERSION = 1;

    /** A run, and the splits of the run whose state it took over. */
    public record Run(
            String id, List<Resumed> splits, @MayBeMissing List<Released> results) {
        public Run {
            results = results == null ? List.of() : results;
        }

        public Run(String id, List<Resumed> splits) {
            this(id, splits, List.of());
        }
    }

    /**
     * How far the results of a step with windows or timers were acked. Those that were not are emitted again.
     *
     * @param prefixes the acked prefix of each of its tasks
     */
    public record Released(long split, List<Long> prefixes) {}

    /**
     * Where a split was resumed.
     *
     * @param offsets one for each task that takes a turn at its positions; none if its card started fresh or was removed
     * @param before only from builds that announced no letters: the same of the run before, if that had another number of tasks
     */
    public record Resumed(
            long split, List<Long> offsets, @MayBeMissing List<Long> before) {
        public Resumed {
            before = before == null ? List.of() : before;
        }

        public Resumed(long split, List<Long> offsets) {
            this(split, offsets, List.of());
        }
    }

    /** Whether a run before this one had an ack for the record, which this one has then read for a second time. */
    public boolean wasAckedBefore(String run, long split, long position) {
        int index = runs.stream().map(Run::id).toList().indexOf(run);
        return runs.subList(0, index + 1).stream()
                .flatMap(each -> each.splits().stream())
                .filter(resumed -> resumed.split() == split && !resumed.before().isEmpty())
                .map(Resumed::before)
                .anyMatch(offsets -> position < offsets.get(Math.floorMod(position, offsets.size())));
    }

    public static RunAncestry parse(String json) throws IOException {
        return RecordJson.read(json, RunAncestry.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
