package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.AcknowledgedErrors;
import dev.isobar.workflows.clusters.TargetCluster;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "acknowledge", description = "Stops showing the errors that a topology has reported so far.")
final class AcknowledgeCommand extends TopologyCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "COMPONENT", description = "Only this component's.")
    Optional<String> component = Optional.empty();

    @Option(names = "--undo", description = "Shows them again.")
    boolean undo;

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        TopologyReading reading = target.cluster().read(topology.id());
        if (component.isPresent() && reading.component(component.get()).isEmpty()) {
            throw new UsageException("\"%s\" has no component \"%s\".".formatted(topology.name(), component.get()));
        }
        AcknowledgedErrors errors = workflows.clusters().acknowledgedErrors();
        if (undo) {
            errors.undo(topology.id(), component);
            console.print("The errors of " + target.describe(topology.name()) + " are shown again.");
        } else {
            console.print("Errors acknowledged: " + errors.acknowledge(reading, component) + ".");
        }
        return true;
    }
}
