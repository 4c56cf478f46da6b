package dev.isobar.engine.redrive;

import dev.isobar.api.RunId;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.host.LetterContent;
import dev.isobar.engine.host.ReleasedResults;
import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Why a dead letter no longer stands for a record that the results lack, so that to re-drive it could count it twice. */
enum Lapse {
    READ_AGAIN("A later run resumed before this record, and so reads it again by itself"),
    SENT_AGAIN("A later run sent this re-driven record again by itself"),
    ROLLED_BACK("Its run was rolled back, and all that it did was undone or is done again"),
    STARTED_FRESH("A later run started with no state, and reads what its sources give it"),
    FORGOTTEN("Its run is too long ago to tell whether it has been re-driven"),
    IN_DOUBT(
            "Its run was replaced while this record was under way, and another run may have passed it, so the results may have it");

    private static final Comparator<String> BY_SUBMIT = Comparator.comparing(RunId::parse, RunId.SUBMIT_ORDER);

    final String sentence;

    Lapse(String sentence) {
        this.sentence = sentence;
    }

    /** Whether the results are known to need nothing of the letter. */
    boolean supersedes() {
        return this != FORGOTTEN && this != IN_DOUBT;
    }

    static Optional<Lapse> of(RunAncestry ancestry, RedriveRequest.Letter letter) {
        return of(ancestry, letter.run(), letter.split(), letter.position(), letter.content());
    }

    /** For a letter that {@code run} wrote about the record at this position of this split. */
    static Optional<Lapse> of(RunAncestry ancestry, String run, long split, long position, @Nullable String content) {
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
        if (ancestry.wasAckedBefore(run, split, position)) {
            return Optional.of(IN_DOUBT);
        }
        // Only the next run counts: a result that was released is never emitted again.
        return index + 1 < runs.size()
                ? ofResult(runs.get(index + 1).results(), split, position, content)
                : Optional.empty();
    }

    /** What becomes of a letter if its run ends with its windows and timers this far. */
    static Optional<Lapse> ofResult(
            List<RunAncestry.Released> steps, long split, long position, @Nullable String content) {
        for (RunAncestry.Released step : steps) {
            List<Long> prefixes = step.prefixes();
            if (step.split() == split && position >= Collections.min(prefixes)) {
                OptionalInt group = keyGroup(content, split);
                if (group.isPresent()) {
                    return Optional.of(READ_AGAIN)
                            .filter(unused ->
                                    position >= prefixes.get(KeyGroups.owner(group.getAsInt(), prefixes.size())));
                }
                return Optional.of(
                        prefixes.stream()
                                        .anyMatch(prefix -> position < prefix && prefix != ReleasedResults.NONE_EMITTED)
                                ? IN_DOUBT
                                : READ_AGAIN);
            }
        }
        return Optional.empty();
    }

    private static OptionalInt keyGroup(@Nullable String content, long split) {
        try {
            return content == null
                    ? OptionalInt.empty()
                    : LetterContent.parse(content).keyGroupIn(split);
        } catch (IOException damaged) {
            return OptionalInt.empty();
        }
    }
}
