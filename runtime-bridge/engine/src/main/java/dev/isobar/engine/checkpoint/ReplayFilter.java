package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.HashCounts;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Knows which records a task has already applied, and the output of each. It is checkpointed atomically with the state. It
 * needs entries only for records past their split's acked prefix: an earlier record was fully acked, so it has been applied
 * here and its output has arrived.
 */
final class ReplayFilter implements UnackedLog.Index {
    /** Neighbouring positions share a page, which is dropped whole. */
    private static final int PAGE_BITS = 10;

    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    /** In place of an address, for a record that gave no output. */
    private static final long NO_OUTPUT = -1;

    /** Most positions come once, and need only a bit. A page looks its records up in the log when one comes again. */
    private static final class Page {
        private final long[] positions = new long[PAGE_SIZE / Long.SIZE];
        private final List<UnackedLog.Chunk> chunks = new ArrayList<>(2);
        private long highest = Long.MIN_VALUE;

        /** By the hash of a record's position and branch, where the log has its output. Null until it is needed. */
        private @Nullable HashCounts addresses;

        boolean has(long position) {
            return (positions[word(position)] & (1L << position)) != 0;
        }

        @SuppressWarnings("ReferenceEquality") // Chunks have no other equality.
        void add(long position, long branch, UnackedLog.Chunk chunk, long address) {
            positions[word(position)] |= 1L << position;
            highest = Math.max(highest, position);
            if (addresses != null) {
                index(position, branch, address);
            } else if (chunks.isEmpty() || chunks.get(chunks.size() - 1) != chunk) {
                chunks.add(chunk);
            }
        }

        void index(long position, long branch, long address) {
            if (addresses == null) {
                addresses = new HashCounts(0);
            }
            addresses.put(hash(position, branch), address == 0 ? NO_OUTPUT : address);
        }

        private static int word(long position) {
            return (int) (position & (PAGE_SIZE - 1)) / Long.SIZE;
        }
    }

    private final Map<Long, NavigableMap<Long, Page>> pages = new HashMap<>();
    private final Packer output = new Packer();
    private final UnackedLog log;
    private final KeptOutputs kept;
    private final boolean enabled;
    private @Nullable Page lastPage;
    private long lastSplit;
    private long lastNumber;

    /** The filter is disabled if no upstream card sends marks, because without marks it could never drop an entry. */
    ReplayFilter(State state, Upstream upstream, Environment environment) {
        this.enabled = upstream.sendsMarks();
        this.log = new UnackedLog(state, "replays", upstream, environment, this);
        log.restore(
                (split, position, branch, stored) -> append(split, position, branch, RecordedOutput.ofFormat1(stored)));
        this.kept = new KeptOutputs(state, log.chunksBySplit());
    }

    /** The output that this record gave before, or null if the record is new. */
    @Nullable
    RecordedOutput outputOf(RecordId id) {
        if (!enabled || !id.isIdentified()) {
            return null;
        }
        if (id.position() < log.ackedPrefix(id.split())) {
            return RecordedOutput.NONE;
        }
        Page page = page(id.split(), id.position());
        long address =
                page.has(id.position()) ? addressesOf(id.split(), page).get(hash(id.position(), id.branch())) : 0;
        if (address == 0) {
            return id.redrive() == null ? null : kept.outputOf(id);
        }
        return address == NO_OUTPUT ? RecordedOutput.NONE : RecordedOutput.read(log.valueAt(address));
    }

    /** A chunk is read only once, for all its pages. */
    private HashCounts addressesOf(long split, Page page) {
        for (int i = 0; i < page.chunks.size(); i++) {
            page.chunks.get(i).visitNew((position, branch, address) -> {
                if (position >= log.ackedPrefix(split)) {
                    page(split, position).index(position, branch, address);
                }
            });
        }
        page.chunks.clear();
        return requireNonNull(page.addresses);
    }

    void add(RecordId id, RecordedOutput recorded) {
        add(id.split(), id.position(), id.branch(), recorded);
    }

    void add(long split, long position, long branch, RecordedOutput recorded) {
        if (enabled && split != 0) {
            append(split, position, branch, recorded);
        }
    }

    private void append(long split, long position, long branch, RecordedOutput recorded) {
        output.truncate(0);
        recorded.write(output);
        log.add(split, position, branch, output, recorded.leastOrder());
    }

    /** Takes the id of a record that a card before this one has made a dead letter of. */
    void keep(RecordId letter) {
        if (letter.position() >= log.ackedPrefix(letter.split())) {
            kept.keep(
                    letter,
                    branch -> outputOf(new RecordId(letter.origin(), letter.split(), letter.position(), branch, null)));
        }
    }

    /** False if no record that may still be replayed has given any output. */
    boolean hasOutputs() {
        return log.hasValues();
    }

    /** The least order among the results that may still be replayed. */
    OptionalLong leastOrder() {
        return log.leastOrder();
    }

    void advance(Upstream.Progress card, long now) {
        log.advance(card, now);
    }

    void save() {
        log.save();
    }

    @Override
    public void added(long split, long position, long branch, UnackedLog.Chunk chunk, long address) {
        page(split, position).add(position, branch, chunk, address);
    }

    @Override
    public void dropped(long split, long before, List<UnackedLog.Chunk> chunks) {
        kept.dropped(split, chunks);
        pages.computeIfPresent(split, (same, own) -> {
            own.headMap(before >> PAGE_BITS, true).values().removeIf(page -> page.highest < before);
            return own.isEmpty() ? null : own;
        });
        lastPage = null;
    }

    private Page page(long split, long position) {
        if (lastPage == null || lastNumber != position >> PAGE_BITS || lastSplit != split) {

            lastSplit = split;
            lastNumber = position >> PAGE_BITS;
            lastPage = pages.computeIfAbsent(split, unused -> new TreeMap<>())
                    .computeIfAbsent(lastNumber, unused -> new Page());
        }
        return lastPage;
    }

    private static long hash(long position, long branch) {
        return Hashes.combine(branch, position);
    }
}
