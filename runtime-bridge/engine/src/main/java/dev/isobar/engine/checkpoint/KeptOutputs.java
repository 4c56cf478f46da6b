package dev.isobar.engine.checkpoint;

import dev.isobar.api.Bytes;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import dev.isobar.engine.state.Unpacker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a {@link ReplayFilter} that outlast their acked prefix, because their record has a dead letter too: an earlier
 * build passed it to this task, and a later one rejected it on the way. A re-drive of that letter is then a replay here.
 *
 * <p>Within a run a card gives each attempt at a record the same answer. So only the entries that the task started with can be
 * of such a record, which bounds them by what was in flight.
 */
final class KeptOutputs {
    /** What the task started with, of one split. */
    private static final class Restored {
        private final Set<UnackedLog.Chunk> chunks;
        private @Nullable Map<Long, List<Long>> branches;

        Restored(List<UnackedLog.Chunk> chunks) {
            this.chunks = new HashSet<>(chunks);
        }

        /** Gives each position's only once. Most tasks are never asked, so the chunks are not read before. */
        List<Long> takeBranches(long wanted) {
            if (branches == null) {
                Map<Long, List<Long>> all = new HashMap<>();
                chunks.forEach(chunk -> chunk.visit(
                        (position, branch, value) -> all.computeIfAbsent(position, unused -> new ArrayList<>(1))
                                .add(branch)));
                branches = all;
            }
            List<Long> found = branches.remove(wanted);
            return found == null ? List.of() : found;
        }
    }

    /** By a record's first place and its branch. */
    private final StateTable outputs;

    private final Map<Long, Restored> restored = new HashMap<>();

    KeptOutputs(State state, Map<Long, List<UnackedLog.Chunk>> chunksBySplit) {
        this.outputs = state.table("kept outputs");
        chunksBySplit.forEach((split, chunks) -> restored.put(split, new Restored(chunks)));
    }

    /** Keeps all the branches of the letter's record, since those that come of the letter cannot be told from its id. */
    void keep(RecordId letter, LongFunction<@Nullable RecordedOutput> outputOfBranch) {
        Restored split = restored.get(letter.split());
        for (long branch : split == null ? List.<Long>of() : split.takeBranches(letter.position())) {
            RecordedOutput output = outputOfBranch.apply(branch);
            // What was rejected here has had no effect, and may be tried again.
            if (output != null && output.rejection() == null) {
                Packer packed = new Packer();
                output.write(packed);
                outputs.put(List.of(letter.firstPlace(), branch), List.of(Bytes.of(packed.toArray())));
            }
        }
    }

    /** What a re-driven record gave when it was first read, or null if it did not come here. */
    @Nullable
    RecordedOutput outputOf(RecordId redriven) {
        List<?> stored = outputs.get(List.of(redriven.firstPlace(), redriven.branch()));
        if (stored == null) {
            return null;
        }
        byte[] packed = ((Bytes) stored.get(0)).toArray();
        // Later results of their keys have gone by, so upsert sinks must take these for re-driven.
        return packed.length == 0
                ? RecordedOutput.NONE
                : RecordedOutput.read(new Unpacker(packed)).inSequence(redriven.split());
    }

    void dropped(long split, List<UnackedLog.Chunk> chunks) {
        restored.computeIfPresent(split, (same, own) -> {
            chunks.forEach(own.chunks::remove);
            return own.chunks.isEmpty() ? null : own;
        });
    }
}
