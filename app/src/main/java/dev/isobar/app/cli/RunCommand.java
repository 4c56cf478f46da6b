package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.DebugPort;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.SandboxRun;
import dev.isobar.workflows.SandboxRunner;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.OpenWindows;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Runs a topology in the sandbox, with live counts, until Ctrl+C or as the options say.")
final class RunCommand extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(300);
    private static final Duration TIME_TO_FLUSH = Duration.ofMinutes(12);
    private static final String FLUSHED = "Its open windows were closed, and their results written.";
    private static final String HOW_TO_FLUSH =
            " To go on, run it with --continue. To write them now, which ends its state, use --continue --flush --for 0s.";

    @Mixin
    ProjectOptions options = new ProjectOptions();

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description = "Stops this long after the workers have started, such as 30s or 5m.")
    @Nullable
    Duration time;

    @Option(names = "--until-done", description = "Stops once finite sources are fully acked and sinks are flushed.")
    boolean untilDone;

    @Option(names = "--json", description = "Prints the result as one JSON document.")
    boolean json;

    @Option(
            names = "--debug",
            description = "Runs one worker, which waits for a debugger on a loopback port. Nothing times out.")
    boolean debug;

    @Option(
            names = "--debug-port",
            paramLabel = "PORT",
            description = "As --debug, on this port. The default is 5005, or any if that is taken.")
    @Nullable
    Integer debugPort;

    @Option(
            names = "--continue",
            description =
                    "Goes on from the state and source positions of this project's last run. Otherwise it starts clean.")
    boolean continuing;

    @Option(names = "--fresh", paramLabel = "CARD", description = "With --continue: starts this card from nothing.")
    List<String> fresh = new ArrayList<>();

    @Option(
            names = "--flush",
            description =
                    "When it stops, closes its open windows and writes their results. With --continue --for 0s, does only that.")
    boolean flush;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    public Integer call() throws Exception {
        if (untilDone && time != null) {
            throw new UsageException("Give --for or --until-done, not both.");
        }
        if (!fresh.isEmpty() && !continuing) {
            throw new UsageException("--fresh goes with --continue. Without that, every card starts from nothing.");
        }
        TopologyFile file = options.mainFile();
        try (Interruption interruption = Interruption.ofThisThread(flush ? TIME_TO_FLUSH : Duration.ofSeconds(15));
                SandboxRunner runner = new SandboxRunner(world().home(), world().secrets())) {
            CheckedTopology checked =
                    runner.builder().approve(file.topology(), options.bindings(), WorkerLocation.HERE);
            if (untilDone && checked.config().guarantee() == Settings.Guarantee.AT_MOST_ONCE) {
                throw new UsageException("With no ackers, nothing tells when the last record is done. Use --for.");
            }
            if (untilDone && checked.finiteSources().isEmpty()) {
                throw new UsageException(
                        "No source of this topology ends, or a window also has one that does not, so --until-done would wait for ever. Use --for.");
            }
            console().note(ProjectOptions.describe(file, checked.problems()));
            try {
                return report(run(runner, checked, interruption));
            } catch (RunException.WritesElsewhere question) {
                if (!confirmation.to(question.getMessage() + "\nAllow this project to write there?", console())) {
                    return ExitCode.SOFTWARE;
                }
                runner.remoteTargets().allow(question);
                return report(run(runner, checked, interruption));
            } finally {
                runner.history().flush();
                runner.history().fault().ifPresent(console()::note);
            }
        } catch (RunException.HasProblems e) {
            console().note(ProjectOptions.describe(file, e.problems()));
            return ExitCode.SOFTWARE;
        }
    }

    private Optional<DebugPort> debugPort() throws IOException, UsageException {
        if (debugPort == null) {
            return debug ? Optional.of(DebugPort.choose()) : Optional.empty();
        }
        if (debugPort < 1 || debugPort > 65_535) {
            throw new UsageException("--debug-port takes a port from 1 to 65535.");
        }
        return Optional.of(new DebugPort(debugPort));
    }

    private RunReport run(SandboxRunner runner, CheckedTopology checked, Interruption interruption) throws Exception {
        if (continuing && flush && Duration.ZERO.equals(time) && fresh.isEmpty()) {
            SandboxRunner.Flushed flushed = runner.flush(checked, console().steps());
            return RunReport.of(List.of(flushed.run()), flushed.live(), RunCompletion.Outcome.DONE, FLUSHED);
        }
        Optional<DebugPort> port = debugPort();
        SandboxRun run = runner.run(
                checked,
                port,
                continuing ? Optional.of(this::chooseStart) : Optional.empty(),
                console().steps());
        port.ifPresent(open -> console().note("The worker waits for a debugger at " + open.address()));
        console().note("Starting the workers. Their logs are in " + run.workerLogs());
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        Ending ending;
        try (Recording recording =
                runner.history().record(HistoryKey.inSandbox(run.topology().name()))) {
            ending = follow(run, watch, recording, interruption);
        }
        if (flush
                && ending.outcome().isStop()
                && OpenWindows.of(ending.live().reading()).canBeFlushed()) {
            LiveTopology drained = drain(runner, run, watch).orElse(ending.live());
            runner.leave(run, drained.reading());
            if (ending.outcome() == RunCompletion.Outcome.STOPPED) {
                // Ctrl+C in a terminal reaches the sandbox too, which may be half gone.
                runner.sandbox().end();
            }
            return RunReport.of(
                    List.of(run, runner.flush(checked, console().steps()).run()), drained, ending.outcome(), FLUSHED);
        }
        boolean drains = ending.outcome() == RunCompletion.Outcome.TIME_UP
                && OpenWindows.of(ending.live().reading(), run.workerLogs()).canBeFlushed();
        OpenWindows open =
                drains ? runner.stop(run) : runner.leave(run, ending.live().reading());
        return RunReport.of(
                List.of(run),
                ending.live(),
                ending.outcome(),
                open.sentence() + (open.canBeFlushed() ? HOW_TO_FLUSH : ""));
    }

    private StartMode chooseStart(Handover handover) throws RunException {
        StartMode start = StartMode.carryingAllBut(fresh);
        if (!handover.allows(start)) {
            StartMode mildest = handover.mildest();
            throw new RunException(
                    Stream.concat(handover.obstacles().stream(), handover.cautions(mildest).stream())
                                    .collect(joining("\n"))
                            + "\nNothing was started. Leave out --continue to start clean"
                            + (mildest.isClean()
                                    ? "."
                                    : ", or add --fresh " + String.join(" --fresh ", mildest.freshCards())
                                            + " to keep the rest."),
                    null);
        }
        if (handover.faultIn(start).isEmpty()) {
            console().note(handover.outlook(start));
            handover.cautions(start).forEach(console()::note);
        }
        return start;
    }

    /** Empty if the sandbox has ended. What was under way is then read again by a run that continues. */
    private Optional<LiveTopology> drain(SandboxRunner runner, SandboxRun run, TopologyWatch watch)
            throws InterruptedException {
        console().note("Draining");
        // The stop that Ctrl+C asked for is under way.
        Thread.interrupted();
        try {
            runner.drain(run);
            return Optional.of(watch.refresh());
        } catch (ClusterException sandboxEnded) {
            return Optional.empty();
        }
    }

    /** Why a run is over, and how it was last seen. */
    private record Ending(RunCompletion.Outcome outcome, LiveTopology live) {}

    private Ending follow(SandboxRun run, TopologyWatch watch, Recording recording, Interruption interruption)
            throws ClusterException, IOException {
        RunCompletion completion = new RunCompletion(run, untilDone, Optional.ofNullable(time));
        Map<String, URI> shownPages = new HashMap<>();
        ProgressPrinter lines = new ProgressPrinter(console());
        LiveTopology live = watch.refresh();
        Optional<RunCompletion.Outcome> outcome = Optional.empty();
        while (outcome.isEmpty()) {
            try {
                Thread.sleep(POLL.toMillis());
                live = watch.refresh();
                run.pages().forEach((id, link) -> {
                    if (!link.equals(shownPages.put(id, link))) {
                        console().note("The live page of " + id + " is at " + link);
                    }
                });
                recording.see(live);
                lines.show(live);
                outcome = completion.outcome(live);
            } catch (InterruptedException e) {
                outcome = Optional.of(RunCompletion.Outcome.STOPPED);
            } catch (ClusterException e) {
                // Ctrl+C reaches the sandbox too, and may reach it first.
                if (!interruption.arrivesWithin(POLL)) {
                    throw e;
                }
                outcome = Optional.of(RunCompletion.Outcome.STOPPED);
            }
        }
        return new Ending(outcome.get(), live);
    }

    private int report(RunReport report) throws IOException {
        if (json) {
            console().json(report);
        } else {
            console().print(report.topology().table());
        }
        console().note(report.summary());
        return report.succeeded() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
