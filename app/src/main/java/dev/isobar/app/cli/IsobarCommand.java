package dev.isobar.app.cli;

import dev.isobar.model.schema.Durations;
import dev.isobar.workflows.Release;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The root command: it opens the window, and holds what the others share. */
@Command(
        name = "isobar",
        description = "Draw, run and watch Apache Storm topologies. With no command, opens the window.",
        footer = "%nExit status: 0 done, 1 the work failed, 2 wrong usage, 3 a deploy is unproven.",
        subcommands = {
            SampleCommand.class,
            LibraryCommand.class,
            IdeCommand.class,
            CheckCommand.class,
            RunCommand.class,
            TestCommand.class,
            ResultsCommand.class,
            DrpcCommand.class,
            SubmitCommand.class,
            RollbackCommand.class,
            StatusCommand.class,
            DoctorCommand.class,
            HistoryCommand.class,
            WatchCommand.class,
            AlertCommand.class,
            LogsCommand.class,
            DeadLettersCommand.class,
            DaemonLogCommand.class,
            LogLevelCommand.class,
            PagesCommand.class,
            FollowCommand.class,
            StateCommand.class,
            AcknowledgeCommand.class,
            WorkerCommand.class,
            ActivateCommand.class,
            DeactivateCommand.class,
            RebalanceCommand.class,
            UploadCredentialsCommand.class,
            KillCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            ClusterCommand.class,
            SecretCommand.class
        })
public final class IsobarCommand implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", description = "Shows the version.")
    boolean version;

    @Parameters(paramLabel = "PROJECT", arity = "0..1", description = "A project folder or one topology file.")
    @Nullable
    Path project;

    private final CommandEnvironment environment;
    private final Console console = new Console(this::environment);

    private IsobarCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    /** Returns the exit status. */
    public static int execute(CommandEnvironment environment, String... args) {
        IsobarCommand root = new IsobarCommand(environment);
        return new CommandLine(root)
                .setOut(environment.out())
                .setErr(environment.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, IsobarCommand::duration)
                .setExecutionExceptionHandler((failure, command, parsed) -> root.report(failure))
                .execute(args);
    }

    /** Whether an argument names an existing file or folder, and cannot be mistaken for a command or an option. */
    public static boolean isProject(String argument) {
        return !argument.matches("-.*|[a-z-]+") && new File(argument).exists();
    }

    private int report(Exception failure) {
        if (failure instanceof RuntimeException && !(failure instanceof UncheckedIOException)) {
            LoggerFactory.getLogger(IsobarCommand.class).error("A command failed", failure);
            console.note("Isobar failed: " + failure + "\nThe stack trace is in its log, isobar.log.");
        } else {
            console.note(describe(failure));
        }
        return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    /** The JDK's file exceptions have only a path for a message, and the reason in their class. */
    private static String describe(Exception failure) {
        if (failure instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + ": there is no such file";
        }
        return failure instanceof InterruptedException ? "Cancelled." : String.valueOf(failure.getMessage());
    }

    @Override
    public Integer call() throws UsageException {
        if (version) {
            console.print(Release.name());
            return ExitCode.OK;
        }
        if (project != null && !Files.exists(project)) {
            throw new UsageException(
                    project + " is neither a command nor a project. isobar --help lists the commands.");
        }
        environment.window().accept(Optional.ofNullable(project));
        return ExitCode.OK;
    }

    CommandEnvironment environment() {
        return environment;
    }

    /** A bare number is seconds, as in Storm's own commands. */
    private static Duration duration(String text) {
        return Durations.parse(text.matches("\\d+") ? text + "s" : text)
                .orElseThrow(() ->
                        new CommandLine.TypeConversionException("'" + text + "' is not a time such as 30s, 5m or 2h"));
    }
}
