package dev.isobar.workflows.compiled;

import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.compiled.Implementation;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Topology;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A topology that was read from a jar or a cluster. Closing it removes its copy of the jar.
 *
 * @param origin where it came from, such as {@code acme.Main in shop.jar}
 * @param submission absent where the cluster gave only what Storm UI knows
 * @param drawing the one that Isobar shipped in its jar
 * @param refusal why it cannot be submitted, if it cannot
 * @param cautions what is not known, and why
 */
public record OpenedTopology(
        String name,
        String origin,
        CompiledTopology compiled,
        Optional<Submission> submission,
        Optional<Plan> plan,
        Optional<Topology> drawing,
        Optional<String> refusal,
        List<String> cautions,
        TempFolder scratch)
        implements Closeable {
    /** Trident or the Stream API, where one of them made the spouts and bolts. */
    public Optional<String> planner() {
        Set<Implementation.Form> forms = compiled.parts().values().stream()
                .flatMap(part -> part.implementation().stream())
                .map(Implementation::form)
                .collect(Collectors.toSet());
        if (forms.contains(Implementation.Form.TRIDENT)
                || FrameworkComponents.isTrident(compiled.parts().keySet())) {
            return Optional.of("Trident");
        }
        return forms.contains(Implementation.Form.STREAM_API) ? Optional.of("the Stream API") : Optional.empty();
    }

    /** What to submit. Throws where it cannot be. */
    public Submission toSubmit() throws WorkflowException {
        if (refusal.isPresent()) {
            throw new WorkflowException(refusal.get());
        }
        return submission.orElseThrow();
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
