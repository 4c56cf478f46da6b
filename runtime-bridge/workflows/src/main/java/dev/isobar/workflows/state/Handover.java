package dev.isobar.workflows.state;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Carryover;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.Resumption.Mode;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.workflows.interaction.WorkflowException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a new build can take over from the run before it. The workers make the same checks, but only after that run has
 * been killed.
 */
public final class Handover {
    private final Optional<EarlierRun> earlier;
    private final boolean certain;
    private final BuildState next;
    private final Optional<CheckedTopology> drawing;
    private final Optional<String> obstacleToAll;
    private final Carryover carryover;

    /**
     * @param certain whether {@code earlier} is known to be the last run. A run that is known only from a stored record
     *     may have been followed by somebody else's, whose state must not be thrown away unasked.
     * @param drawing of the new build, to name the sinks that a restarted card writes to
     */
    public Handover(Optional<EarlierRun> earlier, boolean certain, BuildState next, Optional<CheckedTopology> drawing) {
        this.earlier = earlier;
        this.certain = certain;
        this.next = next;
        this.drawing = drawing;
        obstacleToAll = before().flatMap(before -> obstacleToAll(before, next));
        carryover = before().flatMap(BuildState::manifest)
                .filter(old -> obstacleToAll.isEmpty())
                .flatMap(old -> next.manifest().map(now -> Carryover.between(old, now)))
                .orElse(new Carryover(Map.of(), List.of()));
    }

    private static Optional<String> obstacleToAll(BuildState before, BuildState next) {
        if (!next.uncarried().isEmpty()) {
            return Optional.of("The jar was built by Isobar 0.1.0, so %s cannot go on from any state."
                    .formatted(list(next.uncarried())));
        }
        if (next.manifest().isEmpty()) {
            return Optional.empty();
        }
        if (before.manifest().isEmpty()) {
            return Optional.of("The state of %s cannot be carried: that run was built by Isobar 0.1.0."
                    .formatted(list(before.uncarried())));
        }
        return before.store().equals(next.store())
                ? Optional.empty()
                : Optional.of("The state of %s cannot be carried: it is in %s, and the new build keeps its state in %s."
                        .formatted(list(before.cards()), before.place(), next.place()));
    }

    public BuildState next() {
        return next;
    }

    /** Whether there is state for the user to keep or give up. */
    public boolean hasChoice() {
        return before().isPresent() && (next.manifest().isPresent() || obstacleToAll.isPresent());
    }

    /** Why state cannot simply be carried, a sentence for each reason. */
    public List<String> obstacles() {
        return Stream.concat(
                        obstacleToAll.or(this::flushed).stream(),
                        carryover.conflicts().stream()
                                .map(conflict -> "The state of %s cannot be carried: %s."
                                        .formatted(conflict.card(), conflict.reason())))
                .toList();
    }

    /** The start that gives up the least state. */
    public StartMode leastLossyStart() {
        return obstacleToAll.or(this::flushed).isPresent() ? StartMode.FRESH : StartMode.carryingAllBut(conflicting());
    }

    public boolean allows(StartMode start) {
        return startsClean(start)
                || (obstacleToAll.isEmpty()
                        && (flushed().isEmpty() || start.equals(StartMode.FLUSH))
                        && start.freshCards().containsAll(conflicting()));
    }

    /** An error message if {@code start} names a card that has no state. */
    public Optional<String> faultIn(StartMode start) {
        List<String> cards = next.cards();
        String hint = cards.isEmpty() ? "This build has none." : "Those are: " + String.join(", ", cards) + ".";
        return start.freshCards().stream()
                .filter(card -> !cards.contains(card))
                .findFirst()
                .map(card -> "\"%s\" is not a card that has state. %s".formatted(card, hint));
    }

    /** What the user must know of a start before agreeing to it, a sentence for each thing. */
    public List<String> cautions(StartMode start) {
        if (before().isEmpty()) {
            return List.of();
        }
        Stream.Builder<String> cautions = Stream.builder();
        List<String> overwritten = keyedSinksAfter(restarted(start));
        if (!overwritten.isEmpty()) {
            cautions.add((start.mode() == Mode.REREAD
                            ? "The rows in %s are overwritten with totals of what the sources still hold, and are too low until that is read."
                            : "Totals that start again from nothing overwrite the rows in %s.")
                    .formatted(list(overwritten)));
        }
        if (start.mode() == Mode.REREAD) {
            cautions.add("A table, topic or stream that only gains rows gets them again.");
        } else if (!startsClean(start)) {
            recounting(start).forEach(cautions::add);
        }
        List<String> dropped = dropped();
        if (!dropped.isEmpty() && !startsClean(start)) {
            cautions.add("The state of %s is dropped, since the new build has no use for it.".formatted(list(dropped)));
        }
        return cautions.build().toList();
    }

    /** What a start does, in a sentence; empty for a build with no checkpoints. */
    public String describe(StartMode start) {
        if (next.manifest().isEmpty()) {
            return "";
        }
        if (start.mode() == Mode.REREAD) {
            return "Every card starts from nothing, and each source from its beginning.";
        }
        if (startsClean(start)) {
            return "Every card starts from nothing, and each source where its settings or its consumer group say.";
        }
        if (earlier.filter(EarlierRun::ended).isPresent()) {
            return "The last run read all its input, so this one starts clean.";
        }
        if (certain && before().isEmpty()) {
            return "It starts clean.";
        }
        String carried = earlier.filter(EarlierRun::leftState)
                .map(run -> "It goes on from the state and source positions of " + run.id())
                .orElse("It goes on from any state that an earlier run has left");
        return carried
                + (start.freshCards().isEmpty()
                        ? "."
                        : ", but starts %s from nothing.".formatted(list(start.freshCards())));
    }

    /** Whether a card goes on from its checkpoints. */
    public boolean carries(String card, StartMode start) {
        return !startsClean(start)
                && carryover.predecessors().containsKey(card)
                && !start.freshCards().contains(card);
    }

    /** What to tell the workers, for a start that it {@link #allows}. */
    public Resumption resumption(StartMode start) {
        if (start.isClean()) {
            return Resumption.of(start.mode());
        }
        // Where the last run left no state, any that the store holds is older still.
        if (startsClean(start) || (certain && before().isEmpty())) {
            return Resumption.of(Mode.FRESH);
        }
        boolean expectsState =
                earlier.filter(run -> run.leftState() && run.acked()).isPresent();
        return new Resumption(start.mode(), start.freshCards(), "", expectsState);
    }

    /** A submission with this resumption in its config and no other. A build with no checkpoints gets none. */
    public static Submission resuming(Submission submission, Resumption resumption) {
        return submission.withConfig(
                Resumption.KEYS, BuildState.of(submission).manifest().isPresent() ? resumption.config() : Map.of());
    }

    private Optional<String> flushed() {
        return earlier.filter(run -> run.course() == EarlierRun.Completion.FLUSHED
                        && next.manifest().isPresent())
                .map(run -> "No state can be carried: the last run was flushed, which ends its state.");
    }

    private Optional<BuildState> before() {
        return earlier.filter(EarlierRun::leftState).map(EarlierRun::build);
    }

    private boolean startsClean(StartMode start) {
        return start.isClean() || (!next.cards().isEmpty() && start.freshCards().containsAll(next.cards()));
    }

    private List<String> conflicting() {
        return carryover.conflicts().stream().map(Carryover.Conflict::card).toList();
    }

    private List<String> restarted(StartMode start) {
        return Stream.concat(next.cards(Manifest.Role.STATEFUL::equals).stream(), next.uncarried().stream())
                .filter(card -> startsClean(start) || start.freshCards().contains(card))
                .toList();
    }

    private List<String> dropped() {
        return before().stream()
                .flatMap(before -> Stream.concat(
                        before.cards(Manifest.Role.STATEFUL::equals).stream(), before.uncarried().stream()))
                .filter(card -> !carryover.predecessors().containsValue(card)
                        && !next.cards().contains(card))
                .toList();
    }

    /**
     * Warns of each stateful card that keeps its state while one of its sources restarts, since it may count records
     * twice.
     */
    private Stream<String> recounting(StartMode start) {
        return next.manifest().stream()
                .flatMap(manifest -> manifest.cards().stream())
                .filter(card -> card.role() == Manifest.Role.STATEFUL && carries(card.name(), start))
                .flatMap(card -> card.sources().stream()
                        .filter(start.freshCards()::contains)
                        .map(source -> "%s keeps its state, and takes whatever %s reads again as new."
                                .formatted(card.name(), source)));
    }

    /** The upserting sinks downstream of these cards, each as {@code totals (by word)}. */
    private List<String> keyedSinksAfter(List<String> cards) {
        Set<String> reached = new HashSet<>(cards);
        List<String> sinks = new ArrayList<>();
        // The cards are in topological order.
        for (CheckedComponent card :
                drawing.map(checked -> checked.components().values()).orElse(List.of())) {
            if (card.inputs().stream()
                    .anyMatch(wire ->
                            reached.contains(wire.from()) && !wire.stream().equals(ComponentType.ERRORS_STREAM))) {
                reached.add(card.id());
                List<String> key = card.type().upsertKey(card.values());
                if (card.role() == ComponentType.Role.SINK && card.type().isExact(card.values()) && !key.isEmpty()) {
                    sinks.add(card.id() + " (by " + String.join(", ", key) + ")");
                }
            }
        }
        return sinks;
    }

    /** Such as {@code a, b and c}. */
    static String list(Collection<String> names) {
        List<String> all = List.copyOf(names);
        int last = all.size() - 1;
        return last < 1 ? String.join("", all) : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
    }

    /** Refuses a start that names a card with no state, or that would lose state which the user has not given up. */
    public void check(StartMode start) throws WorkflowException {
        Optional<String> fault = faultIn(start);
        if (fault.isPresent() || !allows(start)) {
            throw new WorkflowException(fault.orElse(String.join("\n", obstacles())));
        }
    }
}
