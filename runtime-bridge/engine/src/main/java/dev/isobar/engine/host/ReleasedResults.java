package dev.isobar.engine.host;

import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The checkpoint entry in which a task with windows or timers says how far its results are acked. It is to their dead letters
 * what a saved offset is to a source's, and can be read without the task's state.
 */
public final class ReleasedResults {
    /** In place of the prefix of a task that has not started. It is past every position, yet not that of a task that has ended. */
    public static final long NONE_EMITTED = ProgressMark.ENDED - 1;

    private static final String ENTRY = State.UNTABLED + "released";

    private ReleasedResults() {}

    public static void save(long ackedPrefix, StateStore.Changes changes) {
        changes.written()
                .put(ENTRY, ByteBuffer.allocate(Long.BYTES).putLong(ackedPrefix).array());
    }

    /** For each card of the same run that has saved the entry. */
    public static List<RunAncestry.Released> inRunOf(ParentState any) throws IOException {
        List<RunAncestry.Released> all = new ArrayList<>();
        for (ParentState card : any.siblings()) {
            List<Optional<byte[]>> saved = new ArrayList<>();
            for (int task : card.isStateful() ? card.tasks(KeyGroups.ALL) : List.<Integer>of()) {
                saved.add(card.latest(task, ENTRY));
            }
            if (saved.stream().anyMatch(Optional::isPresent)) {
                all.add(new RunAncestry.Released(
                        card.lineage().split("results"),
                        saved.stream()
                                .map(entry -> entry.map(
                                                bytes -> ByteBuffer.wrap(bytes).getLong())
                                        .orElse(NONE_EMITTED))
                                .toList()));
            }
        }
        return all;
    }
}
