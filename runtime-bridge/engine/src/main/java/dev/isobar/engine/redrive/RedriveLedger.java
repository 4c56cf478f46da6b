package dev.isobar.engine.redrive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.RunId;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.RedriveReport;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The letters that a deployment has taken, each with a position of its own. It is checkpointed like any card's state, so it
 * follows a redeploy, goes back with a rollback, and is dropped by a fresh start.
 */
final class RedriveLedger {
    static final int MAX_LETTERS = 100_000;

    private static final int MAX_RUNS = 100;

    /** A run numbers from its submit time on, so that a position that a rollback has undone is never used again. */
    private static final long POSITIONS_PER_SECOND = 1_000_000;

    private static final String ANCESTRY = State.UNTABLED + "ancestry";
    private static final List<String> NEXT = List.of("next");
    private static final List<String> REVISION = List.of("revision");

    /** A letter's entry. {@code unacked} is the letter itself until {@code doneIn} is set. */
    private record Line(String letter, String writtenIn, String doneIn, String unacked) {}

    private final String run;
    private final State state;
    private final StateTable counters;
    private final StateTable saved;
    private final NavigableMap<Long, Line> lines = new TreeMap<>();
    private final Map<String, Long> positions = new HashMap<>();
    private RunAncestry ancestry;
    private boolean forgot;

    RedriveLedger(String run, Map<String, byte[]> checkpoint) throws IOException {
        this.run = run;
        this.state = State.of(checkpoint);
        this.counters = state.table("counters");
        this.saved = state.table("letters");
        this.ancestry = RunAncestry.parse(new String(requireNonNull(checkpoint.get(ANCESTRY)), UTF_8));
        for (StateTable.Entry entry : saved.entries()) {
            List<?> parts = entry.value();
            long position = (Long) entry.key().get(0);
            Line line = new Line(
                    (String) parts.get(0), (String) parts.get(1), (String) parts.get(2), (String) parts.get(3));
            lines.put(position, line);
            positions.put(line.letter(), position);
        }
    }

    /** The entries of a checkpoint, which may be none, with one more run. */
    static Map<String, byte[]> withRun(Map<String, byte[]> entries, RunAncestry.Run next) throws IOException {
        byte[] stored = entries.get(ANCESTRY);
        RunAncestry before =
                stored == null ? new RunAncestry(next.id(), List.of()) : RunAncestry.parse(new String(stored, UTF_8));
        List<RunAncestry.Run> runs = new ArrayList<>(before.runs());
        runs.add(next);
        RunAncestry after =
                new RunAncestry(before.origin(), runs.subList(Math.max(0, runs.size() - MAX_RUNS), runs.size()));
        entries.put(ANCESTRY, after.json().getBytes(UTF_8));
        return entries;
    }

    RunAncestry ancestry() {
        return ancestry;
    }

    long revision() {
        return counters.number(REVISION, 0);
    }

    boolean has(String letter) {
        return positions.containsKey(letter);
    }

    /** The run in which the record at this position was acked, or an empty text. */
    Optional<String> doneIn(long position) {
        return Optional.ofNullable(lines.get(position)).map(Line::doneIn);
    }

    /**
     * Forgets the oldest runs and their letters until there is room for one more, and returns whether there is. It keeps
     * {@code needed} and the runs after it.
     */
    boolean makeRoom(String needed) {
        RunId limit = RunId.parse(needed);
        while (lines.size() >= MAX_LETTERS) {
            if (!dropLettersBefore(RunId.parse(ancestry.runs().get(0).id()))) {
                List<RunAncestry.Run> rest =
                        ancestry.runs().subList(1, ancestry.runs().size());
                if (rest.isEmpty()
                        || RunId.SUBMIT_ORDER.compare(RunId.parse(rest.get(0).id()), limit) > 0) {
                    return false;
                }
                ancestry = new RunAncestry(ancestry.origin(), List.copyOf(rest));
                forgot = true;
                revise();
            }
        }
        return true;
    }

    private boolean dropLettersBefore(RunId oldest) {
        return lines.entrySet().removeIf(entry -> {
            Line line = entry.getValue();
            boolean old =
                    !line.doneIn().isEmpty() && RunId.SUBMIT_ORDER.compare(RunId.parse(line.writtenIn()), oldest) < 0;
            if (old) {
                positions.remove(line.letter());
                saved.remove(List.of(entry.getKey()));
            }
            return old;
        });
    }

    long nextPosition() {
        return Math.max(counters.number(NEXT, 0), RunId.parse(run).submittedAt() * POSITIONS_PER_SECOND);
    }

    /** Gives the letter {@link #nextPosition}. */
    void take(RedriveRequest.Letter letter) {
        long position = nextPosition();
        counters.put(NEXT, List.of(position + 1));
        positions.put(letter.id(), position);
        put(position, new Line(letter.id(), letter.run(), "", letter.json()));
    }

    void done(long position) {
        Line line = requireNonNull(lines.get(position));
        put(position, new Line(line.letter(), line.writtenIn(), run, ""));
    }

    private void put(long position, Line line) {
        lines.put(position, line);
        saved.put(List.of(position), List.of(line.letter(), line.writtenIn(), line.doneIn(), line.unacked()));
        revise();
    }

    private void revise() {
        counters.put(REVISION, List.of(revision() + 1));
    }

    /** By position. */
    Map<Long, RedriveRequest.Letter> unacked() throws IOException {
        Map<Long, RedriveRequest.Letter> unacked = new TreeMap<>();
        for (Map.Entry<Long, Line> entry : lines.entrySet()) {
            if (entry.getValue().doneIn().isEmpty()) {
                unacked.put(
                        entry.getKey(),
                        RedriveRequest.Letter.parse(entry.getValue().unacked()));
            }
        }
        return unacked;
    }

    long ackedPrefix() {
        return lines.entrySet().stream()
                .filter(entry -> entry.getValue().doneIn().isEmpty())
                .mapToLong(Map.Entry::getKey)
                .findFirst()
                .orElse(counters.number(NEXT, 0));
    }

    /** {@code obstacles} says by position why a letter cannot be sent. */
    List<RedriveReport.Taken> taken(Map<Long, String> obstacles) {
        List<RedriveReport.Taken> taken = new ArrayList<>();
        lines.forEach((position, line) -> taken.add(
                new RedriveReport.Taken(line.letter(), position, line.doneIn(), obstacles.getOrDefault(position, ""))));
        return taken;
    }

    StateStore.Changes takeChanges() {
        StateStore.Changes changes = state.takeChanges();
        if (forgot) {
            forgot = false;
            changes.written().put(ANCESTRY, ancestry.json().getBytes(UTF_8));
        }
        return changes;
    }
}
