package dev.isobar.workflows.build;

import dev.isobar.compiler.connection.ConnectionJob;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.FieldProposal;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.util.Map;

/** "Test connection" and "Propose" for one card, with the secrets that the sandbox would get. Every method blocks. */
public record Connections(ProjectCode code, ProjectSecrets secrets) {
    /**
     * Tests the card's connection, and returns a sentence about the result. An exception's message says what to fix.
     */
    public String test(CheckedTopology checked, String id) throws IOException, WorkflowException, InterruptedException {
        ConnectionJob job = new ConnectionJob(code, checked, id);
        return job.test(credentials(job));
    }

    /** Infers the card's fields from its service, or else from its file. */
    public Schema proposeFields(CheckedTopology checked, String id)
            throws IOException, WorkflowException, InterruptedException {
        if (checked.component(id)
                .filter(card -> card.type().service().isPresent())
                .isEmpty()) {
            return FieldProposal.of(checked, id);
        }
        ConnectionJob job = new ConnectionJob(code, checked, id);
        return job.proposeFields(credentials(job));
    }

    private Map<String, String> credentials(ConnectionJob job) throws WorkflowException {
        return secrets.credentials(ProjectSecrets.SANDBOX, job.secrets());
    }
}
