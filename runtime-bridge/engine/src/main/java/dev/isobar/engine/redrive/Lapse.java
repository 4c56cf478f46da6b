package dev.isobar.engine.redrive;

import dev.isobar.api.RunId;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.components.probe.protocol.SplitKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Why a dead letter no longer stands for a record that the results lack, so that to re-drive it could count it twice. */
enum Lapse {
    READ_AGAIN("A later run resumed before this record, and so reads it again by itself"),
    SENT_AGAIN("A later run sent this re-driven record again by itself"),
    ROLLED_BACK("Its run was rolled back, and all that it did was undone or is done again"),
    STARTED_FRESH("A later run started with no state, and reads what its sources give it"),
    FORGOTTEN("Its run is too long ago to tell whether it has been re-driven");

    private static final Comparator<String> BY_SUBMIT = Comparator.comparing(RunId::parse, RunId.SUBMIT_ORDER);

    final String sentence;

    Lapse(String sentence) {
        this.sentence = sentence;
    }

    /** For a letter that {@code run} wrote about the record at this position of this split. */
    static Optional<Lapse> of(RunAncestry ancestry, String run, long split, long position) {
        if (BY_SUBMIT.compare(run, ancestry.origin()) < 0) {
            return Optional.of(STARTED_FRESH);
        }
        List<RunAncestry.Run> runs = ancestry.runs();
        if (BY_SUBMIT.compare(run, runs.get(0).id()) < 0) {
            return Optional.of(FORGOTTEN);
        }
        if (SplitKind.UNPOSITIONED.has(split)) {
            return Optional.empty();
        }
        int index = runs.stream().map(RunAncestry.Run::id).toList().indexOf(run);
        if (index < 0) {
            return Optional.of(ROLLED_BACK);
        }
        for (RunAncestry.Run later : runs.subList(index + 1, runs.size())) {
            for (RunAncestry.Resumed resumed : later.splits()) {
                List<Long> offsets = resumed.offsets();
                if (resumed.split() == split && offsets.isEmpty()) {
                    return Optional.of(STARTED_FRESH);
                }
                if (resumed.split() == split && position >= offsets.get(Math.floorMod(position, offsets.size()))) {
                    return Optional.of(READ_AGAIN);
                }
            }
        }
        return Optional.empty();
    }
}
