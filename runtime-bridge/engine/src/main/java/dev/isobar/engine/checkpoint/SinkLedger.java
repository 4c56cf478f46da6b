package dev.isobar.engine.checkpoint;

import dev.isobar.api.StateStore;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one task of a sink knows to be written. Before a batch is committed its rows are noted as an intent, with its number.
 * Whoever finds that intent asks the sink whether the number was committed, and then confirms or drops it.
 */
final class SinkLedger {
    static final String INTENTS = "intents";

    /** Asks the sink for the last batch under a writer's name, and fences that writer off. */
    interface Claims {
        long claim(String writer) throws IOException;
    }

    private final State state;
    private final ReplayFilter filter;
    private final UpdateOrder updates;
    private final AlreadyWritten alreadyWritten;
    private final @Nullable Journal journal;

    /** By writer: the number of its last batch, and that batch's notes until it is settled. */
    private final StateTable intents;

    /** A sink whose rows replace one another needs no journal: a rollback writes them again. */
    SinkLedger(Map<String, byte[]> checkpoint, boolean keepsJournal, Upstream upstream, Environment environment) {
        this.state = State.of(checkpoint);
        this.filter = new ReplayFilter(state, upstream, environment);
        this.updates = new UpdateOrder(state, upstream, environment);
        this.alreadyWritten = new AlreadyWritten(checkpoint);
        this.journal = keepsJournal ? new Journal(checkpoint) : null;
        this.intents = state.table(INTENTS);
    }

    ReplayFilter filter() {
        return filter;
    }

    UpdateOrder updates() {
        return updates;
    }

    AlreadyWritten alreadyWritten() {
        return alreadyWritten;
    }

    long lastBatch(String writer) {
        return intents.number(List.of(writer), 0);
    }

    /** Returns the number of the batch. None is used twice. */
    long intend(String writer, List<RowNote> notes) {
        long batch = lastBatch(writer) + 1;
        intents.put(List.of(writer), List.of(batch, RowNote.stored(notes)));
        return batch;
    }

    /** Confirms a writer's intent if this is its number, and else drops it. */
    void settle(String writer, long committed) {
        List<?> intent = intents.get(List.of(writer));
        if (intent != null && intent.size() > 1) {
            if (intent.get(0).equals(committed)) {
                RowNote.in((List<?>) intent.get(1)).forEach(this::confirm);
            }
            intents.put(List.of(writer), List.of(intent.get(0)));
        }
    }

    /** Settles the intents of a task that has been sealed, and forgets their writers. */
    void settleAll(Claims claims) throws IOException {
        for (StateTable.Entry intent : intents.entries()) {
            String writer = (String) intent.key().get(0);
            if (intent.value().size() > 1) {
                settle(writer, claims.claim(writer));
            }
            intents.remove(intent.key());
        }
    }

    void confirm(RowNote row) {
        filter.add(row.split(), row.position(), row.branch(), RecordedOutput.NONE);
        if (row.key() != 0) {
            updates.add(row.sequence(), row.order(), row.key());
        }
        if (journal != null) {
            alreadyWritten.match(row.fingerprint());
            journal.add(row.fingerprint(), row.keyGroup());
        }
    }

    void pass(Upstream.Progress card, Upstream all, long now) {
        filter.pass(card, all, now);
        updates.pass(card, all, now);
    }

    StateStore.Changes takeChanges() {
        filter.save();
        updates.save();
        StateStore.Changes changes = state.takeChanges();
        if (journal != null) {
            journal.addTo(changes);
        }
        return changes;
    }
}
