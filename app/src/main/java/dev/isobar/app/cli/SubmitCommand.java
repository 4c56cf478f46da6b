package dev.isobar.app.cli;

import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.deploy.ConfigOverrides;
import dev.isobar.workflows.deploy.SubmitResult;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "submit",
        description = "Builds a topology, or takes one from a jar, and submits it to a cluster.",
        footer = SubmitReport.EXIT_STATUSES)
final class SubmitCommand extends Subcommand {
    @Parameters(
            paramLabel = "PROJECT",
            description =
                    "A project folder or one topology file. With --jar, the main class's arguments instead, after --.")
    List<String> operands = new ArrayList<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = ProjectOptions.SET)
    Map<String, String> overrides = new LinkedHashMap<>();

    @Option(
            names = {"-c", "--config"},
            paramLabel = "KEY=VALUE",
            description = "With --jar, a Storm setting that wins over the main class's. VALUE is JSON, or else text.")
    Map<String, String> config = new LinkedHashMap<>();

    @ArgGroup(exclusive = false)
    @Nullable
    JarOptions jar;

    @Option(
            names = "--cluster",
            required = true,
            paramLabel = "NAME",
            description = "A cluster's profile; see isobar cluster.")
    String clusterName = "";

    @Option(
            names = {"--replace", "-y", "--yes"},
            description = "Replaces a running topology of the same name without asking.")
    boolean replace;

    @Option(names = "--timestamp", description = "Adds the time to the name, to run beside earlier submissions.")
    boolean timestamp;

    @Option(names = "--no-rollback", description = "Leaves a replacement that fails on the cluster.")
    boolean noRollback;

    @Option(
            names = "--fresh",
            arity = "0..*",
            paramLabel = "CARD",
            description = "Starts these cards from nothing, or with no CARD all of them. Otherwise state is carried.")
    @Nullable
    List<String> fresh;

    @Option(
            names = "--reread",
            description = "Starts every card from nothing, and reads the sources from their beginning.")
    boolean reread;

    @Option(names = "--json", description = "Prints the result as one JSON document.")
    boolean json;

    @Mixin
    DrainOption drain = new DrainOption();

    @Mixin
    ProvingOption proving = new ProvingOption();

    @Mixin
    RemedyOptions remedies = new RemedyOptions();

    @Override
    public Integer call() throws Exception {
        // In "--fresh PROJECT", picocli has parsed the project as a card's name.
        if (jar == null && operands.isEmpty() && fresh != null && !fresh.isEmpty()) {
            operands.add(fresh.remove(fresh.size() - 1));
        }
        if (jar == null ? operands.size() != 1 : !overrides.isEmpty()) {
            throw new UsageException(
                    jar == null
                            ? "Name one PROJECT, or give --jar."
                            : "A jar takes no --set. Put its arguments after --.");
        }
        if (jar == null && !config.isEmpty()) {
            throw new UsageException(
                    "-c goes with --jar. In a project, give the setting a ${parameter}, and use --set.");
        }
        ClusterProfile profile = ClusterOptions.profile(environment(), clusterName);
        try (SubmitPrompt prompt = new SubmitPrompt(console, start(), drain, proving, !noRollback, this::mayReplace)) {
            Optional<SubmitResult> submitted = withWorkflows(workflows -> jar == null
                    ? submitProject(workflows.submitter(), profile, prompt)
                    : submitJar(jar, workflows.submitter(), profile, prompt));
            prompt.checkUsage();
            if (submitted.isEmpty()) {
                return ExitCode.SOFTWARE;
            }
            String success = "Submitted " + submitted.get().running().id() + " to " + clusterName + ".";
            return SubmitReport.of(submitted.get(), clusterName, prompt.changes())
                    .print(console, json, success);
        }
    }

    private StartMode start() throws UsageException {
        if (fresh == null || fresh.isEmpty()) {
            return reread ? StartMode.REREAD : fresh == null ? StartMode.CARRY : StartMode.FRESH;
        }
        if (reread) {
            throw new UsageException("--reread starts every card from nothing, so --fresh names none beside it.");
        }
        return StartMode.carryingAllBut(fresh);
    }

    private boolean mayReplace(String question) throws IOException {
        boolean agreed = replace || console.confirm(question);
        if (!agreed) {
            console.note("Nothing was changed. Pass --replace to replace it, or --timestamp to run beside it.");
        }
        return agreed;
    }

    private Optional<SubmitResult> submitProject(Submitter submitter, ClusterProfile profile, SubmitPrompt prompt)
            throws Exception {
        ProjectOptions options = new ProjectOptions();
        options.path = Path.of(operands.get(0));
        options.overrides = overrides;
        TopologyFile file = options.mainFile();
        try {
            Callable<Optional<SubmitResult>> submit = () -> submitter.submit(
                    file.topology(),
                    options.bindings(),
                    profile,
                    timestamp,
                    proposal -> {
                        console.note(ProjectOptions.describe(file, proposal.warnings()));
                        return prompt.ask(proposal);
                    },
                    console.steps());
            return remedies.attempt(submit, console).flatMap(result -> result);
        } catch (WorkflowException.HasProblems e) {
            console.note(ProjectOptions.describe(file, e.problems()));
        } catch (WorkflowException.LacksStore e) {
            console.note("""
                    %s
                    Nothing was changed. Put one in the profile:
                      isobar cluster edit %s --state-url URL [--state-user USER]
                    URL is redis://host:6379, jdbc:postgresql://host/database, or file:/folder that all workers see.""".formatted(e.getMessage(), clusterName));
        }
        return Optional.empty();
    }

    private Optional<SubmitResult> submitJar(
            JarOptions source, Submitter submitter, ClusterProfile profile, SubmitPrompt prompt) throws Exception {
        ConfigOverrides settings = UsageException.ifRefused(() -> new ConfigOverrides(config));
        settings.warnings().forEach(console::note);
        TargetCluster target =
                new TargetCluster(profile.name(), environment().clusters().connect(profile));
        try (OpenedTopology opened = source.open(operands, settings.asJson(), console)) {
            opened.cautions().forEach(console::note);
            return submitter.submit(settings.applyTo(opened.toSubmit()), target, timestamp, prompt, console.steps());
        }
    }
}
