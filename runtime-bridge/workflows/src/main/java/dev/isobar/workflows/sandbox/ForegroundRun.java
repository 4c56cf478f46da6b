package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.RunCompletion.Outcome;
import dev.isobar.workflows.state.OpenWindows;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Watches and records a run in the sandbox until it is over, and then ends it. Interrupt the thread to stop the run. */
public record ForegroundRun(SandboxRunner runner, SandboxOnDemand sandbox, History history) {
    private static final Duration POLL = Duration.ofMillis(300);

    /** The caller that waits for the run: it gets each reading, and knows whether the user wants to stop. */
    public interface Listener {
        void onReading(LiveTopology live) throws IOException;

        /** Whether the user's request to stop arrives within this time. */
        boolean isStopping(Duration within);
    }

    /**
     * How it ended.
     *
     * @param runs the run that {@code live} shows, and then any that flushed it
     * @param open the windows that it has left open; absent if they were flushed
     */
    public record Result(List<SandboxRun> runs, LiveTopology live, Outcome outcome, Optional<OpenWindows> open) {}

    /** With {@code flush}, the windows that a stop would leave open are closed and written. */
    public Result await(
            SandboxRun run, RunCompletion completion, boolean flush, Listener listener, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        LiveTopology live = watch.refresh();
        Optional<Outcome> ended = Optional.empty();
        try (Recording recording =
                history.record(HistoryKey.inSandbox(run.topology().name()))) {
            while (ended.isEmpty()) {
                try {
                    Thread.sleep(POLL.toMillis());
                    live = watch.refresh();
                    recording.see(live);
                    listener.onReading(live);
                    ended = completion.outcome(live);
                } catch (InterruptedException e) {
                    ended = Optional.of(Outcome.STOPPED);
                } catch (ClusterException e) {
                    // Ctrl+C in a terminal reaches the sandbox too, and may reach it first.
                    if (!listener.isStopping(POLL)) {
                        throw e;
                    }
                    ended = Optional.of(Outcome.STOPPED);
                }
            }
        }
        Outcome outcome = ended.get();
        if (flush && outcome.isStop() && OpenWindows.of(live.reading()).canBeFlushed()) {
            progress.accept(new Progress("Draining", 0));
            LiveTopology drained = drain(run, watch).orElse(live);
            runner.leave(run, drained.reading());
            if (outcome == Outcome.STOPPED) {
                // After Ctrl+C the sandbox may be half gone, so the flush gets a new one.
                sandbox.end();
            }
            return new Result(
                    List.of(run, runner.flush(run.drawing(), progress).run()), drained, outcome, Optional.empty());
        }
        boolean drains = outcome == Outcome.TIME_UP
                && OpenWindows.of(live.reading(), run.workerLogs()).canBeFlushed();
        return new Result(
                List.of(run),
                live,
                outcome,
                Optional.of(drains ? runner.stop(run) : runner.leave(run, live.reading())));
    }

    /** Empty if the sandbox has ended. The records that were in flight are then read again by a run that continues. */
    private Optional<LiveTopology> drain(SandboxRun run, TopologyWatch watch) throws InterruptedException {
        // Clears the interrupt that asked for this stop.
        Thread.interrupted();
        try {
            runner.drain(run);
            return Optional.of(watch.refresh());
        } catch (ClusterException sandboxEnded) {
            return Optional.empty();
        }
    }
}
