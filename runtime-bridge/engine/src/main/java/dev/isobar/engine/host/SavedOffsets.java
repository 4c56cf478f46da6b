package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.Lineage;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.StateException;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * Saves a source task's offsets to the store, off the spout's thread. Saved offsets may lag behind the acks, which is safe:
 * records that are read again are filtered downstream as replays.
 */
final class SavedOffsets implements Environment.Work {
    /**
     * What a task starts from.
     *
     * @param finished whether the task has nothing left to read
     * @param flushing whether the task must signal the end without reading
     */
    record Restored(Lineage lineage, Map<String, Source.Offset> offsets, boolean finished, boolean flushing) {}

    /** Offsets to save, and the reader to commit them to afterwards. */
    record Progress(Map<String, Source.Offset> offsets, boolean finished, Source.@Nullable Records reader) {}

    private final TopologyContext context;
    private final Secrets secrets;
    private final Source.Positions positions;
    private final @Nullable StateStore store;
    private @Nullable Checkpoints checkpoints;
    private OffsetEntries last = OffsetEntries.in(Map.of());
    private volatile Map<String, Source.Offset> inStore = Map.of();
    private Map<String, Source.Offset> committed = Map.of();
    private volatile @Nullable Restored restored;
    private volatile @Nullable Progress offered;
    private volatile @Nullable Progress saved;

    /** With no store, offsets are only committed to the source's service. */
    SavedOffsets(TopologyContext context, Secrets secrets, Source.Positions positions, @Nullable StateStore store) {
        this.context = context;
        this.secrets = secrets;
        this.positions = positions;
        this.store = store;
        if (store == null) {
            restored = new Restored(
                    new Lineage(context.getStormId(), context.getThisComponentId(), false),
                    Map.of(),
                    false,
                    Resumption.in(context.getConf()).mode() == Resumption.Mode.FLUSH);
        }
    }

    /** Null until the checkpoint has been loaded. */
    @Nullable
    Restored restored() {
        return restored;
    }

    void offer(Progress progress) {
        if (!progress.equals(offered)) {
            offered = progress;
        }
    }

    @Nullable
    Progress offered() {
        return offered;
    }

    /** Where a restart would resume each split. */
    Map<String, Source.Offset> inStore() {
        return inStore;
    }

    boolean isSaved() {
        return Objects.equals(saved, offered);
    }

    @Override
    public boolean step() throws IOException {
        try {
            if (restored == null) {
                restore(requireNonNull(store));
            }
            Progress progress = offered;
            if (progress != null && !progress.equals(saved)) {
                if (checkpoints != null) {
                    last = last.next(progress.offsets(), progress.finished());
                    checkpoints.save(new StateStore.Changes(last.entries(), Set.of()));
                    inStore = last.offsets();
                }
                commit(progress);
                saved = progress;
            }
            return false;
        } catch (StateException e) {
            throw e.fatal();
        }
    }

    /** Commits a closing task's last offsets. With a store it does nothing, because there is no time to save them first. */
    void commitIfStoreless(Progress progress) {
        if (store == null) {
            commit(progress);
        }
    }

    private synchronized void commit(Progress progress) {
        Source.Records reader = progress.reader();
        if (reader != null && positions != Source.Positions.NONE) {
            progress.offsets().forEach((split, offset) -> {
                if (!offset.equals(committed.get(split))) {
                    reader.commit(split, offset.position());
                }
            });
            committed = progress.offsets();
        }
    }

    private void restore(StateStore from) throws IOException {
        if (checkpoints == null) {
            checkpoints = Tasks.checkpoints(from, context, secrets);
        }
        last = OffsetEntries.in(checkpoints.takeOver(
                new OffsetInheritance(positions, context.getThisTaskIndex(), Tasks.count(context))));
        inStore = last.offsets();
        restored = new Restored(checkpoints.lineage(), last.offsets(), last.finished(), checkpoints.flushes());
    }
}
