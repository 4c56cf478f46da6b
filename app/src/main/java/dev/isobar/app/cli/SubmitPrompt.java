package dev.isobar.app.cli;

import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.workflows.deploy.SubmitProposal;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.StartMode;
import dev.isobar.workflows.state.StateConsequences;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Shows a proposal on the console and gets its answer, from the options or from the user. Close it after the submit. */
final class SubmitPrompt implements SubmitProposal.Question, AutoCloseable {
    private final Console console;
    private final StartMode start;
    private final DrainOption drain;
    private final ProvingOption proving;
    private final boolean rollBack;
    private final Confirmation replacing;
    private Optional<Interruption> interruption = Optional.empty();
    private Optional<String> usageFault = Optional.empty();
    private List<SubmissionChange> changes = List.of();

    SubmitPrompt(
            Console console,
            StartMode start,
            DrainOption drain,
            ProvingOption proving,
            boolean rollBack,
            Confirmation replacing) {
        this.console = console;
        this.start = start;
        this.drain = drain;
        this.proving = proving;
        this.rollBack = rollBack;
        this.replacing = replacing;
    }

    @Override
    public SubmitProposal.Answer ask(SubmitProposal proposal) throws IOException {
        Handover handover = proposal.handover();
        usageFault = handover.faultIn(start);
        if (usageFault.isPresent()) {
            return new SubmitProposal.Decline();
        }
        String described = proposal.target().describe(proposal.name());
        proposal.workerPaths().forEach(path -> console.note("A path on the workers: " + path));
        proposal.replacing().ifPresent(old -> {
            changes = old.changes();
            console.note(described + " is running. "
                    + (old.changes().isEmpty() ? "The new build does not differ." : "The new build differs:"));
            old.changes().forEach(change -> console.note("  " + change));
        });
        if (!handover.allows(start)) {
            console.note(refusal(handover));
            return new SubmitProposal.Decline();
        }
        console.note(proposal.store());
        console.note(proposal.overrides());
        console.note(handover.describe(start));
        handover.cautions(start).forEach(console::note);
        if (proposal.replacing().isEmpty()) {
            return new SubmitProposal.Accept(start, Duration.ZERO, Optional.ofNullable(proving.time), false);
        }
        if (handover.next().manifest().isEmpty()) {
            console.note(StateConsequences.MEMORY);
        }
        if (!replacing.to("Replace " + described + "?")) {
            return new SubmitProposal.Decline();
        }
        Duration wait = drain.orElse(proposal.replacing().get().usualDrain());
        // Ctrl+C between the kill and the submit must not leave the cluster without the topology.
        interruption = Optional.of(Interruption.ofThisThread(wait.plusMinutes(3)));
        return new SubmitProposal.Accept(start, wait, Optional.of(proving.orUsual()), rollBack);
    }

    /** How the build that was proposed differs from the one that was running. */
    List<SubmissionChange> changes() {
        return changes;
    }

    /** Throws if {@link #ask} declined because {@code --fresh} names a card that has no state in this build. */
    void checkUsage() throws UsageException {
        if (usageFault.isPresent()) {
            throw new UsageException("--fresh: " + usageFault.get());
        }
    }

    private static String refusal(Handover handover) {
        StartMode leastLossy = handover.leastLossyStart();
        List<String> lines = new ArrayList<>(handover.obstacles());
        lines.addAll(handover.cautions(leastLossy));
        lines.add("Nothing was changed. To go ahead, give isobar submit one of these:");
        if (!leastLossy.isClean()) {
            lines.add("  --fresh " + String.join(" ", leastLossy.freshCards())
                    + ": only what is named starts from nothing");
        }
        lines.add("  --fresh: every card starts from nothing");
        lines.add("  --reread: every card starts from nothing, and the sources are read again from their beginning");
        return String.join("\n", lines);
    }

    @Override
    public void close() {
        interruption.ifPresent(Interruption::close);
    }
}
