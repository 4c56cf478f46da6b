package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.EarlierRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows which run in the sandbox holds which slot of {@link SandboxState}, and keeps each slot's record of its last run. */
final class RunSlots {
    private static final Logger LOG = LoggerFactory.getLogger(RunSlots.class);

    private final Path folder;
    private final SandboxState state;

    /** By the topology's name in Storm. */
    private final Map<String, Lease> leases = new ConcurrentHashMap<>();

    private record Lease(SandboxRun run, SandboxState.Slot slot) {}

    RunSlots(Path folder) {
        this.folder = folder;
        state = new SandboxState(folder);
    }

    /** The slot for the next run of a project's topology. Pass it to {@link #hold}, or else to {@link #closeUnlessHeld}. */
    SandboxState.Slot take(Path project, String name, boolean continuing)
            throws WorkflowException, InterruptedException {
        try {
            Lease lease = leases.get(name);
            if (lease != null && lease.slot().isOf(project, name)) {
                return lease.slot();
            }
            SandboxState.Slot slot = continuing ? state.takeLast(project, name) : state.takeAny(project, name);
            state.prune(Instant.now());
            return slot;
        } catch (IOException e) {
            throw WorkflowException.unlessCancelled(
                    new IOException("Cannot keep the run's state in %s: %s.".formatted(folder, Causes.describe(e)), e));
        }
    }

    /** The run of this name that holds the slot, if any does. */
    Optional<SandboxRun> holder(String name, SandboxState.Slot slot) {
        return Optional.ofNullable(leases.get(name))
                .filter(lease -> lease.slot().equals(slot))
                .map(Lease::run);
    }

    /** Gives the slot to a run that has just been submitted. If it replaced another project's run of the same name, that run's slot is closed. */
    void hold(SandboxRun run, SandboxState.Slot slot, Submission submission) {
        Lease before = leases.put(run.topology().name(), new Lease(run, slot));
        if (before != null && !before.slot().equals(slot)) {
            before.slot().close();
        }
        record(slot, EarlierRun.submitted(run.topology().id(), submission));
    }

    void closeUnlessHeld(String name, SandboxState.Slot slot) {
        if (holder(name, slot).isEmpty()) {
            slot.close();
        }
    }

    /** Closes the slot of a run that is gone, after recording its {@code last} reading. Returns false if it held none. */
    boolean release(SandboxRun run, Optional<TopologyReading> last) {
        Lease lease = leases.get(run.topology().name());
        if (lease == null
                || !lease.run().equals(run)
                || !leases.remove(run.topology().name(), lease)) {
            return false;
        }
        try (SandboxState.Slot slot = lease.slot()) {
            last.ifPresent(reading -> record(slot, EarlierRun.of(reading)));
        }
        return true;
    }

    void releaseAll() {
        leases.values().forEach(lease -> lease.slot().close());
    }

    /** Defers any interrupt while saving: a cancel must not lose the record of a run that was submitted. */
    private static void record(SandboxState.Slot slot, EarlierRun run) {
        boolean interrupted = Thread.interrupted();
        try {
            slot.record().save(run, Optional.empty());
        } catch (IOException e) {
            LOG.warn("Cannot record {}", run.id(), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
