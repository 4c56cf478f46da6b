package dev.isobar.app.launch;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.clusters.NamedCluster;
import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Problem;
import dev.isobar.workflows.DebugPort;
import dev.isobar.workflows.Progress;
import dev.isobar.workflows.Run;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.Runner;
import dev.isobar.workflows.Shipment;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One try at starting a drawing. Cancelling interrupts it, and its outcome still arrives: it may have got through. */
final class Attempt {
    private final Launching with;
    private final NamedCluster target;
    private final Topology topology;
    private final Bindings bindings;
    private final boolean timestamped;
    private final boolean debugging;
    private final Questions questions;
    private @Nullable Thread thread;
    private boolean cancelled;
    private volatile boolean replacing;

    /** How it ended. */
    sealed interface Outcome {}

    /** {@code well} is false where it is on the cluster but not as it should be, or its previous version is. */
    record Started(Launched launched, boolean well, String report) implements Outcome {}

    record Refused(List<Problem> problems) implements Outcome {}

    record Cancelled() implements Outcome {}

    Attempt(Launching with, NamedCluster target, Topology topology, Bindings bindings, boolean debugging) {
        this.debugging = debugging;
        this.with = with;
        this.target = target;
        this.topology = topology;
        this.bindings = bindings;
        timestamped = with.clusters().timestamped().get();
        questions = new Questions(with, target);
    }

    NamedCluster target() {
        return target;
    }

    /** Blocks. */
    Outcome run(Optional<Launched> earlier, Consumer<Progress> progress)
            throws RunException, ClusterException, IOException {
        try {
            while (enter()) {
                try {
                    return target.isSandbox()
                            ? runHere(earlier.flatMap(Launched::trial), progress)
                            : submit(timestamped, progress);
                } catch (RunException.LacksSecret lack) {
                    if (!questions.keepSecret(lack.name())) {
                        break;
                    }
                } catch (RunException.WritesElsewhere elsewhere) {
                    if (!questions.allow(elsewhere)) {
                        break;
                    }
                }
            }
            return new Cancelled();
        } catch (RunException.HasProblems refusal) {
            return new Refused(refusal.problems());
        } catch (InterruptedException e) {
            return new Cancelled();
        } finally {
            leave();
        }
    }

    synchronized void cancel() {
        cancelled = true;
        if (thread != null) {
            thread.interrupt();
        }
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    /** Whether it has stopped a topology on a real cluster, and has yet to see another in its place. */
    boolean isReplacing() {
        return replacing;
    }

    private Outcome runHere(Optional<Run> earlier, Consumer<Progress> progress)
            throws RunException, ClusterException, IOException, InterruptedException {
        Runner runner = with.runner();
        // The runner replaces a run by its name, which Save As has changed.
        Optional<Run> renamed =
                earlier.filter(run -> !run.drawing().topology().name().equals(topology.name()));
        if (renamed.isPresent() && !target.isDormant()) {
            runner.builder().approve(topology, bindings, Workers.HERE);
            progress.accept(new Progress("Stopping the earlier run", 0));
            runner.stop(renamed.get());
        }
        // Debugging again keeps the port, which the user's debugger is set up for.
        Optional<DebugPort> port = earlier.flatMap(Run::debugPort).filter(unused -> debugging);
        Run run = runner.run(
                topology, bindings, debugging && port.isEmpty() ? Optional.of(DebugPort.choose()) : port, progress);
        return new Started(
                launched(run.topology(), topology, Optional.of(run)),
                true,
                "Submitted to the sandbox as " + run.topology().id());
    }

    private Outcome submit(boolean stamped, Consumer<Progress> progress)
            throws RunException, ClusterException, IOException, InterruptedException {
        try (Shipment shipment = with.submitter()
                .prepare(
                        topology,
                        bindings,
                        target.profile().orElseThrow(),
                        Optional.of(Instant.now()).filter(now -> stamped),
                        progress)) {
            if (shipment.replacing().isEmpty()) {
                return submitted(shipment.submit(progress), shipment);
            }
            RedeployDialog.Choice choice = questions.redeploy(shipment);
            if (choice instanceof RedeployDialog.Replace replace) {
                return replace(shipment, replace.options(), progress);
            }
            if (choice instanceof RedeployDialog.Leave) {
                return new Cancelled();
            }
        }
        return submit(true, progress);
    }

    private Outcome replace(Shipment shipment, Redeploy.Options options, Consumer<Progress> progress)
            throws ClusterException, RunException {
        TopologySummary before = shipment.replacing().orElseThrow().running();
        replacing = true;
        try {
            Redeploy.Outcome outcome = shipment.replace(options, progress);
            Thread.interrupted(); // A cancel has been answered by the outcome.
            if (outcome.failure().isEmpty()) {
                return submitted(outcome.running(), shipment);
            }
            return new Started(
                    launched(
                            outcome.running(),
                            outcome.rolledBack() ? Topology.empty(topology.name()) : topology,
                            Optional.empty()),
                    false,
                    outcome.failure().get()
                            + (outcome.rolledBack()
                                    ? " The previous version is back, as "
                                    : " It stays on the cluster, as ")
                            + outcome.running().id() + ".");
        } catch (InterruptedException e) {
            TopologySummary now = shipment.cluster().topologies().stream()
                    .filter(listed -> listed.name().equals(before.name()) && listed.status() != TopologyStatus.KILLED)
                    .findFirst()
                    .orElseThrow(() -> new RunException(
                            "Cancelled. %s was killed, and nothing has taken its place.".formatted(before.id()), e));
            return now.id().equals(before.id())
                    ? new Cancelled()
                    : new Started(
                            launched(now, topology, Optional.empty()),
                            false,
                            "Cancelled after the submit. %s stays on the cluster, whether or not it starts."
                                    .formatted(now.id()));
        } finally {
            replacing = false;
        }
    }

    private Outcome submitted(TopologySummary summary, Shipment shipment) throws ClusterException {
        return new Started(
                launched(summary, topology, Optional.empty()),
                true,
                "Submitted to %s as %s".formatted(target.name(), summary.id())
                        + shipment.workerPaths().stream()
                                .map(path -> "\nA path on the workers, not on this computer: " + path)
                                .collect(joining()));
    }

    private Launched launched(TopologySummary summary, Topology drawn, Optional<Run> trial) throws ClusterException {
        target.connect();
        return new Launched(new Watched(target, summary), drawn, trial);
    }

    private synchronized boolean enter() {
        thread = Thread.currentThread();
        return !cancelled;
    }

    private synchronized void leave() {
        thread = null;
    }
}
