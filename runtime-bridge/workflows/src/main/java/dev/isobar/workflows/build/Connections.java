package dev.isobar.workflows.build;

import dev.isobar.compiler.connection.ConnectionJob;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.FileProposal;
import dev.isobar.compiler.verify.SchemaChecks;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** "Test connection" and "Propose" for one card, with the secrets that the sandbox would get. Every method blocks. */
public record Connections(ProjectCode code, ProjectSecrets secrets) {
    /**
     * Tests the card's connection, and returns a sentence about the result. An exception's message says what to fix.
     */
    public String test(CheckedTopology checked, String id) throws IOException, WorkflowException, InterruptedException {
        ConnectionJob job = new ConnectionJob(code, checked, id);
        return job.test(credentials(job));
    }

    /** The properties to change: the fields, and for a card that reads files, how those are written. */
    public Map<Property, Value> propose(CheckedTopology checked, String id, Property fields)
            throws IOException, WorkflowException, InterruptedException {
        return checked.component(id)
                        .flatMap(card -> card.type().recordFile(card.values()))
                        .isPresent()
                ? FileProposal.of(checked, id)
                : Map.of(fields, new Value.Fields(proposeFields(checked, id)));
    }

    /** Infers the card's fields from its schema file, or else from its service. */
    public Schema proposeFields(CheckedTopology checked, String id)
            throws IOException, WorkflowException, InterruptedException {
        Optional<CheckedComponent> card = checked.component(id);
        Optional<Schema> inFile = card.isPresent() ? SchemaChecks.proposeFields(card.get()) : Optional.empty();
        if (inFile.isPresent()) {
            return inFile.get();
        }

        ConnectionJob job = new ConnectionJob(code, checked, id);
        return job.proposeFields(credentials(job));
    }

    private Map<String, String> credentials(ConnectionJob job) throws WorkflowException {
        return secrets.credentials(ProjectSecrets.SANDBOX, job.secrets());
    }
}
