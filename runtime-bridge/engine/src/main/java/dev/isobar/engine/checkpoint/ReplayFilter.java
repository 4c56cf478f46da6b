package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.HashCounts;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.State;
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
    /** Neighbouring positions share a page. It stays in the processor's cache while they come, and is dropped whole. */
    private static final int PAGE_BITS = 10;

    /** In place of an address, for a record that gave no output. */
    private static final long NO_OUTPUT = -1;

    private static final class Page {
        /** By the hash of a record's position and branch, where the log has its output. */
        private final HashCounts addresses;

        private long highest = Long.MIN_VALUE;

        Page(int expected) {
            addresses = new HashCounts(expected);
        }
    }

    private final Map<Long, NavigableMap<Long, Page>> pages = new HashMap<>();
    private final Packer output = new Packer();
    private final UnackedLog log;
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
        long address = page(id.split(), id.position()).addresses.get(hash(id.position(), id.branch()));
        if (address == 0) {
            return null;
        }
        return address == NO_OUTPUT ? RecordedOutput.NONE : RecordedOutput.read(log.valueAt(address));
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
    public void added(long split, long position, long branch, long address) {
        Page page = page(split, position);
        page.addresses.put(hash(position, branch), address == 0 ? NO_OUTPUT : address);
        page.highest = Math.max(page.highest, position);
    }

    @Override
    public void dropped(long split, long before, List<UnackedLog.Chunk> chunks) {
        pages.computeIfPresent(split, (same, own) -> {
            own.headMap(before >> PAGE_BITS, true).values().removeIf(page -> page.highest < before);
            return own.isEmpty() ? null : own;
        });
        lastPage = null;
    }

    private Page page(long split, long position) {
        if (lastPage == null || lastNumber != position >> PAGE_BITS || lastSplit != split) {
            int expected = lastPage == null ? 0 : Math.min(lastPage.addresses.size(), 1 << PAGE_BITS);
            lastSplit = split;
            lastNumber = position >> PAGE_BITS;
            lastPage = pages.computeIfAbsent(split, unused -> new TreeMap<>())
                    .computeIfAbsent(lastNumber, unused -> new Page(expected));
        }
        return lastPage;
    }

    private static long hash(long position, long branch) {
        return Hashes.combine(branch, position);
    }
}
