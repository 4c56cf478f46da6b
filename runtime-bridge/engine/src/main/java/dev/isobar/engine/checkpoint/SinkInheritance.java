package dev.isobar.engine.checkpoint;

import dev.isobar.api.StateStore;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.storm.task.TopologyContext;

/**
 * Builds a sink task's first checkpoint from those of the previous run, and settles that run's open intents. After a
 * rollback it also collects the fingerprints of the rows written since the savepoint, which an append-only sink cannot take
 * back.
 */
record SinkInheritance(TopologyContext context, boolean appendOnly, SinkLedger.Claims claims, Consumer<String> warning)
        implements Checkpoints.Inheritance {
    private static final int ROWS_PER_ENTRY = 100_000;

    @Override
    public Map<String, byte[]> from(ParentState card) throws IOException {
        KeyGroups own = Tasks.keyGroups(context);
        Map<String, byte[]> entries = new HashMap<>();
        card.inherit(own, true, (earlier, segments, groups) -> State.inherit(settled(earlier), groups, entries));
        Fingerprints written = new Fingerprints();
        addInherited(card, own, written, entries);
        for (int from = 0; from < written.size(); from += ROWS_PER_ENTRY) {
            entries.put(AlreadyWritten.ENTRIES + from, written.bytes(from, ROWS_PER_ENTRY));
        }
        return entries;
    }

    /**
     * A copy of a sealed checkpoint with its intents settled. Repeating this gives the same outcome, because the first
     * claim fences off the writer. So each pass settles again, and need not keep every checkpoint in memory.
     */
    private Map<String, byte[]> settled(Map<String, byte[]> checkpoint) throws IOException {
        SinkLedger ledger = new SinkLedger(checkpoint, appendOnly, new Upstream(context), Environment.of(context));
        ledger.settleAll(claims);
        StateStore.Changes changes = ledger.takeChanges();
        Map<String, byte[]> entries = new HashMap<>(checkpoint);
        entries.putAll(changes.written());
        entries.keySet().removeAll(changes.removed());
        return entries;
    }

    /**
     * Collects the fingerprints of rows that are in the sink, but that the state which {@code card} starts from does not
     * account for.
     */
    private void addInherited(ParentState card, KeyGroups groups, Fingerprints written, Map<String, byte[]> into)
            throws IOException {
        List<ParentState> rolledBack = card.rolledBack();
        Optional<ParentState> previous = rolledBack.isEmpty() ? card.parent() : Optional.of(rolledBack.get(0));
        if (previous.isPresent() && appendOnly) {
            addUnmatched(previous.get(), groups, written, into);
        }
        for (ParentState run : rolledBack) {
            for (int index : run.tasks(groups)) {
                ParentState.Part part = run.part(index, groups);
                // Settling also fences off a writer that is about to commit, so upsert sinks need it too.
                Map<String, byte[]> checkpoint = settled(part.entries().orElse(Map.of()));
                Fingerprints.visit(checkpoint, Journal.ENTRIES, (fingerprint, group) -> {
                    if (part.groups().contains(group)) {
                        written.add(fingerprint, group);
                    }
                });
                if (checkpoint.containsKey(Journal.DROPPED)) {
                    warning.accept(String.format(
                            Locale.ROOT,
                            "The run that was rolled back wrote more than %,d rows here. Every record that it finished is taken"
                                    + " as written, even one that it dropped",
                            Journal.MAX_ROWS));
                    State.inherit(checkpoint, part.groups(), into);
                }
            }
        }
    }

    private void addUnmatched(ParentState card, KeyGroups groups, Fingerprints written, Map<String, byte[]> into)
            throws IOException {
        for (int index : card.tasks(groups)) {
            ParentState.Part part = card.part(index, groups);
            if (part.entries().isEmpty()) {
                addInherited(card, part.groups(), written, into);
            } else {
                Map<String, byte[]> checkpoint = settled(part.entries().get());
                AlreadyWritten unmatched = new AlreadyWritten(checkpoint);
                Fingerprints.visit(checkpoint, AlreadyWritten.ENTRIES, (fingerprint, group) -> {
                    if (part.groups().contains(group) && unmatched.match(fingerprint)) {
                        written.add(fingerprint, group);
                    }
                });
            }
        }
    }
}
