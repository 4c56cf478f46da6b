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
 * One sink task's record of what it has written. Before a batch is committed, its number and record ids are saved as an
 * intent. A task that later finds the intent settles it: it asks the sink whether that number was committed, and confirms
 * or drops the intent.
 */
final class SinkLedger implements RowNotes.Reader {
    /** Fences off the writer with this name, and returns the number of its last committed batch. */
    interface Claims {
        long claim(String writer) throws IOException;
    }

    private final State state;
    private final ReplayFilter filter;
    private final UpdateOrder updates;
    private final RedrivenRows redriven;
    private final AlreadyWritten alreadyWritten;
    private final @Nullable Journal journal;

    /** By writer name: the number of its last batch, followed by that batch's notes until the intent is settled. */
    private final StateTable intents;

    /** An upsert sink needs no journal, because after a rollback it can simply write its rows again. */
    SinkLedger(Map<String, byte[]> checkpoint, boolean keepsJournal, Upstream upstream, Environment environment) {
        this.state = State.of(checkpoint);
        this.filter = new ReplayFilter(state, upstream, environment);
        this.updates = new UpdateOrder(state, upstream, environment);
        this.redriven = new RedrivenRows(state, filter);
        this.alreadyWritten = new AlreadyWritten(checkpoint);
        this.journal = keepsJournal ? new Journal(checkpoint) : null;
        this.intents = state.table("intents");
    }

    ReplayFilter filter() {
        return filter;
    }

    UpdateOrder updates() {
        return updates;
    }

    RedrivenRows redriven() {
        return redriven;
    }

    AlreadyWritten alreadyWritten() {
        return alreadyWritten;
    }

    boolean keepsJournal() {
        return journal != null;
    }

    long lastBatch(String writer) {
        return intents.number(List.of(writer), 0);
    }

    /** Records an intent, and returns its batch number. No number is used twice. */
    long intend(String writer, RowNotes notes) {
        long batch = lastBatch(writer) + 1;
        intents.put(List.of(writer), List.of(batch, notes.stored()));
        return batch;
    }

    /** Confirms the writer's open intent if its number is {@code committed}, and otherwise drops it. */
    void settle(String writer, long committed) {
        List<?> intent = intents.get(List.of(writer));
        if (intent != null && intent.size() > 1) {
            if (intent.get(0).equals(committed)) {
                RowNotes.read(intent.get(1), this);
            }
            intents.put(List.of(writer), List.of(intent.get(0)));
        }
    }

    /** Settles the intents in a sealed task's checkpoint, and forgets their writers. */
    void settleAll(Claims claims) throws IOException {
        for (StateTable.Entry intent : intents.entries()) {
            String writer = (String) intent.key().get(0);
            if (intent.value().size() > 1) {
                settle(writer, claims.claim(writer));
            }
            intents.remove(intent.key());
        }
    }

    /** For rows that need no intent. */
    void confirm(RowNotes notes) {
        RowNotes.read(notes.stored(), this);
    }

    @Override
    public void row(long split, long position, long branch) {
        filter.add(split, position, branch, RecordedOutput.NONE);
    }

    @Override
    public void update(long sequence, long order, long key) {
        updates.add(sequence, order, key);
    }

    @Override
    public void fingerprint(long fingerprint, int keyGroup) {
        if (journal != null) {
            alreadyWritten.match(fingerprint);
            journal.add(fingerprint, keyGroup);
        }
    }

    void advance(Upstream.Progress card, long now) {
        filter.advance(card, now);
        updates.advance(card, now);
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
