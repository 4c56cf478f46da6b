package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "upload-credentials",
        description = "Gives a running topology its secrets' present values and a fresh ticket, with no redeploy.")
final class UploadCredentialsCommand extends TopologyCommand {
    @Option(names = "--secret", paramLabel = "NAME", description = "Only this secret. It can be repeated.")
    List<String> secrets = new ArrayList<>();

    @Option(
            names = "--auto-credentials",
            description = "Only what topology.auto-credentials gives, such as a Kerberos ticket, and any --secret.")
    boolean runPlugins;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        Optional<String> done = workflows
                .credentialUpload()
                .uploadStored(target, topology, secrets, runPlugins, confirmation.on(console));
        done.ifPresent(console::print);
        return done.isPresent();
    }
}
