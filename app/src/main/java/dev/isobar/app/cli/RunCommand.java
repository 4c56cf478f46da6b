package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.DebugPort;
import dev.isobar.workflows.sandbox.ForegroundRun;
import dev.isobar.workflows.sandbox.RunCompletion;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.sandbox.SandboxRunner;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

    private static final Duration TIME_TO_FLUSH = Duration.ofMinutes(12);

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

    @Mixin
    RemedyOptions remedies = new RemedyOptions();

    @Override
    public Integer call() throws Exception {
        if (untilDone && time != null) {
            throw new UsageException("Give --for or --until-done, not both.");
        }
        if (!fresh.isEmpty() && !continuing) {
            throw new UsageException("--fresh goes with --continue. Without that, every card starts from nothing.");
        }
        TopologyFile file = options.mainFile();
        try (Interruption interruption = Interruption.ofThisThread(flush ? TIME_TO_FLUSH : Duration.ofSeconds(15))) {
            return withWorkflows(workflows -> checkAndRun(workflows, file, interruption));
        } catch (WorkflowException.HasProblems e) {
            console.note(ProjectOptions.describe(file, e.problems()));
            return ExitCode.SOFTWARE;
        }
    }

    private int checkAndRun(Workflows workflows, TopologyFile file, Interruption interruption) throws Exception {
        CheckedTopology checked = workflows.builder().approve(file.topology(), options.bindings(), WorkerLocation.HERE);
        if (untilDone && checked.config().guarantee() == Settings.Guarantee.AT_MOST_ONCE) {
            throw new UsageException("With no ackers, nothing tells when the last record is done. Use --for.");
        }
        if (untilDone && checked.finiteSources().isEmpty()) {
            throw new UsageException(
                    "No source of this topology ends, or a window also has one that does not, so --until-done would wait for ever. Use --for.");
        }
        console.note(ProjectOptions.describe(file, checked.problems()));
        try {
            return runAndReport(workflows, checked, interruption);
        } catch (WorkflowException.WritesElsewhere question) {
            if (!confirmation.confirm(question.getMessage() + "\nAllow this project to write there?", console)) {
                return ExitCode.SOFTWARE;
            }
            workflows.remoteTargets().allow(question);
            return runAndReport(workflows, checked, interruption);
        }
    }

    private int runAndReport(Workflows workflows, CheckedTopology checked, Interruption interruption) throws Exception {
        Optional<ForegroundRun.Result> result = remedies.attempt(() -> run(workflows, checked, interruption), console);
        return result.isPresent() ? report(result.get()) : ExitCode.SOFTWARE;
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

    private ForegroundRun.Result run(Workflows workflows, CheckedTopology checked, Interruption interruption)
            throws Exception {
        SandboxRunner runner = workflows.runner();
        if (continuing && flush && Duration.ZERO.equals(time) && fresh.isEmpty()) {
            SandboxRunner.Flushed flushed = runner.flush(checked, console.steps());
            return new ForegroundRun.Result(
                    List.of(flushed.run()), flushed.live(), RunCompletion.Outcome.DONE, Optional.empty());
        }
        Optional<DebugPort> port = debugPort();
        SandboxRun run = runner.run(
                checked, port, continuing ? Optional.of(this::chooseStart) : Optional.empty(), console.steps());
        port.ifPresent(open -> console.note("The worker waits for a debugger at " + open.address()));
        console.note("Starting the workers. Their logs are in " + run.workerLogs());
        return workflows
                .foregroundRun()
                .await(
                        run,
                        new RunCompletion(run, untilDone, Optional.ofNullable(time)),
                        flush,
                        new ProgressPrinter(console, run, workflows.livePages(), interruption),
                        console.steps());
    }

    private StartMode chooseStart(Handover handover) throws WorkflowException {
        StartMode start = StartMode.carryingAllBut(fresh);
        if (!handover.allows(start)) {
            StartMode leastLossy = handover.leastLossyStart();
            throw new WorkflowException(
                    Stream.concat(handover.obstacles().stream(), handover.cautions(leastLossy).stream())
                                    .collect(joining("\n"))
                            + "\nNothing was started. Leave out --continue to start clean"
                            + (leastLossy.isClean()
                                    ? "."
                                    : ", or add --fresh " + String.join(" --fresh ", leastLossy.freshCards())
                                            + " to keep the rest."),
                    null);
        }
        if (handover.faultIn(start).isEmpty()) {
            console.note(handover.describe(start));
            handover.cautions(start).forEach(console::note);
        }
        return start;
    }

    private int report(ForegroundRun.Result result) throws IOException {
        RunReport report = RunReport.of(result);
        if (json) {
            console.json(report);
        } else {
            console.print(report.topology().table());
        }
        console.note(report.summary());
        return exitStatus(report.succeeded());
    }
}
