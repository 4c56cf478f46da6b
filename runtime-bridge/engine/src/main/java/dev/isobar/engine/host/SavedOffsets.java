package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.engine.deployment.Ancestor;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.Lineage;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.StateException;
import dev.isobar.engine.state.Codec;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one task's offsets in the store, beside the spout's thread. They may lag behind the acks: what is read again is known
 * downstream as a replay.
 */
final class SavedOffsets implements Environment.Work {
    private static final String OFFSETS = State.UNTABLED + "offsets";

    /**
     * What a task starts from.
     *
     * @param finished whether it has nothing left to read
     * @param flushing whether it is only to end
     */
    record Restored(Lineage lineage, Map<String, Source.Offset> offsets, boolean finished, boolean flushing) {}

    /** Offsets to save, and who is told once they are. */
    record Progress(Map<String, Source.Offset> offsets, boolean finished, Source.@Nullable Records reader) {}

    private final TopologyContext context;
    private final Secrets secrets;
    private final Source.Positions positions;
    private final @Nullable StateStore store;
    private @Nullable Checkpoints checkpoints;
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

    /** Null until the store has answered. */
    @Nullable
    Restored restored() {
        return restored;
    }

    void offer(Progress progress) {
        if (!progress.equals(offered)) {
            offered = progress;
        }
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
                    checkpoints.save(
                            new StateStore.Changes(entries(progress.offsets(), progress.finished()), Set.of()));
                }
                commit(progress);
                saved = progress;
            }
            return false;
        } catch (StateException e) {
            throw e.fatal();
        }
    }

    /** For a task that is closing, which has no time to wait for a store. */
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
        Map<String, byte[]> entries = checkpoints.takeOver(this::inherit);
        restored = new Restored(
                checkpoints.lineage(),
                offsetsIn(entries),
                entries.containsKey(Checkpoints.finishedEntry()),
                checkpoints.flushes());
    }

    /** Splits are dealt out anew, so every task gets each split's least offset among the earlier tasks. */
    private Map<String, byte[]> inherit(Ancestor card) throws IOException {
        Map<String, Source.Offset> least = new HashMap<>();
        List<Map<String, byte[]>> tasks = new ArrayList<>();
        card.inherit(KeyGroups.ALL, false, (entries, groups) -> tasks.add(entries));
        boolean finished = tasks.stream().allMatch(entries -> entries.containsKey(Checkpoints.finishedEntry()));
        for (Map<String, byte[]> entries : tasks) {
            Map<String, Source.Offset> offsets = offsetsIn(entries);
            if (positions == Source.Positions.NUMBERED) {
                offsets.putIfAbsent(Source.ONLY_SPLIT, Source.Start.CLEAN.only());
            }
            offsets.forEach(
                    (split, offset) -> least.merge(split, offset, (a, b) -> a.position() <= b.position() ? a : b));
        }
        return entries(least, finished);
    }

    private static Map<String, byte[]> entries(Map<String, Source.Offset> offsets, boolean finished) {
        List<Object> values = new ArrayList<>();
        offsets.forEach((split, offset) -> Collections.addAll(values, split, offset.position(), offset.cursor()));
        Map<String, byte[]> entries = new HashMap<>(Map.of(OFFSETS, Codec.encode(new byte[0], values)));
        if (finished) {
            entries.put(Checkpoints.finishedEntry(), new byte[] {1});
        }
        return entries;
    }

    private static Map<String, Source.Offset> offsetsIn(Map<String, byte[]> entries) {
        Map<String, Source.Offset> offsets = new HashMap<>();
        byte[] stored = entries.get(OFFSETS);
        List<?> values = stored == null ? List.of() : Codec.decode(ByteBuffer.wrap(stored));
        for (int i = 0; i < values.size(); i += 3) {
            offsets.put(
                    (String) values.get(i), new Source.Offset((Long) values.get(i + 1), (String) values.get(i + 2)));
        }
        return offsets;
    }
}
