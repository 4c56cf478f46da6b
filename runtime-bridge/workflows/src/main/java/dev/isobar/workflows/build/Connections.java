package dev.isobar.workflows.build;

import dev.isobar.compiler.connection.ConnectionJob;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.FileProposal;
import dev.isobar.compiler.verify.SchemaChecks;
import dev.isobar.model.Topology;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.home.Folders;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Tests connections and proposes fields, with the secrets that the sandbox would get, and removes named ones. Every method blocks. */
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

    /**
     * Deletes a named connection from a project's file, unless a topology or a saved group uses it.
     *
     * @param open a drawing of the project, which may have unsaved changes
     */
    public ProjectConnections remove(Path project, String name, Topology open) throws IOException, WorkflowException {
        Set<String> users = new TreeSet<>();
        if (uses(open, name)) {
            users.add(open.name());
        }
        for (Path file : Folders.list(project)) {
            if ((TopologyFile.isOne(file) || SavedGroups.isOne(file))
                    && uses(TopologyFile.read(file).topology(), name)) {
                users.add(TopologyFile.nameOf(file));
            }
        }
        if (!users.isEmpty()) {
            throw new WorkflowException("The connection " + name + " is used by " + String.join(", ", users)
                    + ". Choose another connection or none there, and save.");
        }
        return ConnectionsFile.remove(project, name);
    }

    private static boolean uses(Topology drawing, String name) {
        return ConnectionEdits.usedIn(drawing).stream()
                .anyMatch(used ->
                        used.name().equals(name) && !drawing.connections().own().contains(used));
    }

    private Map<String, String> credentials(ConnectionJob job) throws WorkflowException {
        return secrets.credentials(ProjectSecrets.SANDBOX, job.secrets());
    }
}
