package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ConnectionCheck;
import dev.isobar.cluster.profile.ProfileSecret;
import dev.isobar.cluster.profile.ProfileStore;
import dev.isobar.cluster.profile.StormYaml;
import dev.isobar.workflows.clusters.Clusters;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "cluster", description = "Manages cluster profiles. With no command, lists them.")
final class ClusterCommand extends Subcommand {
    @Override
    public Integer call() throws ClusterException {
        list();
        return ExitCode.OK;
    }

    @Command(description = "Lists the profiles.")
    void list() throws ClusterException {
        ProfileStore store = environment().clusters().profiles();
        ConsoleTable table = new ConsoleTable(3, "CLUSTER", "STORM UI", "NIMBUS");
        for (String name : store.names()) {
            try {
                ClusterProfile profile = store.load(name);
                table.add(
                        name,
                        profile.ui().map(URI::toString).orElse("-"),
                        profile.nimbus().stream().map(NimbusAddress::toString).collect(joining(",")));
            } catch (ClusterException damaged) {
                console.note(String.valueOf(damaged.getMessage()));
            }
        }
        console.print(
                store.names().isEmpty()
                        ? "There are no clusters yet. Add one with isobar cluster add."
                        : table.toString());
    }

    @Command(description = "Adds a profile.")
    void add(@Parameters(paramLabel = "NAME") String name, @Mixin ProfileOptions options) throws Exception {
        refuseTaken(name);
        save(UsageException.ifRefused(() -> options.applyTo(ClusterProfile.named(name))));
    }

    @Command(name = "import", description = "Adds a profile from a storm.yaml.")
    void importYaml(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "STORM_YAML") Path file,
            @Mixin ProfileOptions options)
            throws Exception {
        refuseTaken(name);
        StormYaml draft = StormYaml.read(file, name);
        draft.notes().forEach(console::note);
        save(UsageException.ifRefused(() -> options.applyTo(draft.profile().edit(name))));
    }

    @Command(description = "Changes the given settings of a profile.")
    void edit(@Parameters(paramLabel = "NAME") String name, @Mixin ProfileOptions options) throws Exception {
        ClusterProfile profile = ClusterOptions.profile(environment(), name);
        save(UsageException.ifRefused(() -> options.applyTo(profile.edit(name))));
    }

    @Command(description = "Asks for a profile's passwords and tokens, and keeps them in the keychain.")
    void login(@Parameters(paramLabel = "NAME") String name) throws Exception {
        for (ProfileSecret secret : ClusterOptions.profile(environment(), name).secrets()) {
            Optional<String> value = console.secret("The " + secret.label() + " for " + name + " (Enter to skip):");
            if (value.isPresent()) {
                environment().clusters().secrets().put(name, secret, value.get());
            }
        }
    }

    @Command(description = "Tries Storm UI, Nimbus and a log viewer, and says which part fails.")
    int test(@Parameters(paramLabel = "NAME") String name) throws Exception {
        List<ConnectionCheck> checks =
                environment().clusters().test(ClusterOptions.profile(environment(), name), Map.of());
        checks.forEach(check -> console.print((check.passed() ? "ok      " : "FAILED  ")
                + TopologyReport.word(check.part()) + ": " + check.message()));
        return exitStatus(checks.stream().allMatch(ConnectionCheck::passed));
    }

    @Command(description = "Removes a profile and its passwords. The cluster is not touched.")
    void remove(@Parameters(paramLabel = "NAME") String name) throws ClusterException {
        environment().clusters().remove(name);
        console.print("Removed " + name + ".");
    }

    private void refuseTaken(String name) throws ClusterException {
        if (environment().clusters().profiles().names().stream().anyMatch(name::equalsIgnoreCase)) {
            throw new ClusterException(
                    "There is a cluster named " + name + " already. Change it with isobar cluster edit.");
        }
    }

    private void save(ClusterProfile profile) throws ClusterException {
        Clusters clusters = environment().clusters();
        clusters.save(profile, Map.of());
        console.print("Saved " + profile.name() + ".");
        profile.secrets().stream()
                .filter(secret -> !clusters.secrets().has(profile.name(), secret))
                .forEach(secret -> console.note("For its " + secret.label()
                        + (secret == ProfileSecret.STATE_STORE ? ", if it has one" : "")
                        + ", run \"isobar cluster login " + profile.name() + "\" or set "
                        + secret.variable(profile.name()) + "."));
    }
}
