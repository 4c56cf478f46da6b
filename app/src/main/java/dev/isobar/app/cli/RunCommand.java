package dev.isobar.app.cli;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.history.Subject;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.DebugPort;
import dev.isobar.workflows.Run;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.Runner;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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

    @Mixin
    Consent consent = new Consent();

    @Override
    public Integer call() throws Exception {
        if (untilDone && time != null) {
            throw new UsageException("Give --for or --until-done, not both.");
        }
        TopologyFile file = options.mainFile();
        try (Interruption interruption = Interruption.ofThisThread(Duration.ofSeconds(15));
                Runner runner = new Runner(world().home(), world().secrets())) {
            CheckedTopology checked = runner.builder().approve(file.topology(), options.bindings(), Workers.HERE);
            if (untilDone && checked.config().guarantee() == Settings.Guarantee.AT_MOST_ONCE) {
                throw new UsageException("With no ackers, nothing tells when the last record is done. Use --for.");
            }
            if (untilDone && checked.finiteSources().isEmpty()) {
                throw new UsageException(
                        "No source of this topology ends, or a window also has one that does not, so --until-done would wait for ever. Use --for.");
            }
            console().note(ProjectOptions.describe(file, checked.problems()));
            Optional<DebugPort> port = debugPort();
            Run run;
            try {
                run = runner.run(checked, port, console().steps());
            } catch (RunException.WritesElsewhere question) {
                if (!consent.to(question.getMessage() + "\nAllow this project to write there?", console())) {
                    return ExitCode.SOFTWARE;
                }
                runner.remoteTargets().allow(question);
                run = runner.run(checked, port, console().steps());
            }
            port.ifPresent(open -> console().note("The worker waits for a debugger at " + open.address()));
            console().note("Starting the workers. Their logs are in " + run.workerLogs());
            return report(record(run, runner.history(), interruption));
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

    private RunReport record(Run run, History history, Interruption interruption) throws ClusterException, IOException {
        Subject subject = Subject.inSandbox(run.topology().name());
        history.mark(subject, Mark.own(Mark.Kind.DEPLOYED, run.topology().id(), Instant.now()));
        try (Recording recording = history.record(subject)) {
            return follow(run, recording, interruption);
        } finally {
            history.mark(subject, Mark.own(Mark.Kind.KILLED, run.topology().id(), Instant.now()));
            history.flush();
            history.fault().ifPresent(console()::note);
        }
    }

    private RunReport follow(Run run, Recording recording, Interruption interruption)
            throws ClusterException, IOException {
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        RunJudge judge = new RunJudge(run, untilDone, Optional.ofNullable(time));
        Map<String, URI> shownPages = new HashMap<>();
        LiveLines lines = new LiveLines(console());
        LiveTopology live = watch.refresh();
        Optional<RunJudge.Outcome> outcome = Optional.empty();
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
                outcome = judge.outcome(live);
            } catch (InterruptedException e) {
                outcome = Optional.of(RunJudge.Outcome.STOPPED);
            } catch (ClusterException e) {
                // Ctrl+C reaches the sandbox too, and may reach it first.
                if (!interruption.arrivesWithin(POLL)) {
                    throw e;
                }
                outcome = Optional.of(RunJudge.Outcome.STOPPED);
            }
        }
        return RunReport.of(run, live, outcome.get());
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
