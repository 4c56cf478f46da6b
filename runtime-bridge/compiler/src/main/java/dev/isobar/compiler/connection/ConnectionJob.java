package dev.isobar.compiler.connection;

import dev.isobar.api.Type;
import dev.isobar.compiler.child.ChildJvm;
import dev.isobar.compiler.generate.ServiceSource;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.FieldProposal;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Contacts one card's service from another JVM. A JDBC URL or a Kafka setting can name code to run, which must stay out
 * of Isobar's JVM, and a process can be ended whatever a driver is waiting for.
 */
public final class ConnectionJob {
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    private final ProjectCode code;
    private final CheckedTopology checked;
    private final CheckedComponent card;
    private final ExternalService type;

    /** Fails where the card's connection is not yet set up. Its other properties and its wires do not matter. */
    public ConnectionJob(ProjectCode code, CheckedTopology checked, String id) throws IOException {
        this.code = code;
        this.checked = checked;
        this.card = checked.component(id).orElseThrow(() -> new IOException("There is no component named " + id));
        this.type = card.type().service().orElseThrow(() -> new IOException(id + " has no connection"));
        for (Property property : type.connection()) {
            if (checked.isFaulty(card, property)) {
                throw new IOException(
                        card.comesFromConnection(property, 0)
                                ? checked.problems().stream()
                                        .filter(problem -> problem.isError()
                                                && problem.place().equals(card.at(property)))
                                        .findFirst()
                                        .orElseThrow()
                                        .message()
                                : "Mend \"" + property.label() + "\" first");
            }
        }
    }

    /** The names of the secrets that the card uses. */
    public List<String> secrets() {
        return card.values().secrets().toList();
    }

    /** A sentence on what was found. A failure's message says what to fix. */
    public String test(Map<String, String> credentials) throws IOException, InterruptedException {
        return ask(ConnectionMain.Question.TEST, credentials).first(String.class);
    }

    /** From the table's definition, or from the latest records. */
    public Schema proposeFields(Map<String, String> credentials) throws IOException, InterruptedException {
        List<FoundColumn> columns =
                ask(ConnectionMain.Question.COLUMNS, credentials).all(ConnectionMain.Column.class).stream()
                        .map(column -> new FoundColumn(column.title(), Type.of(column.type()), column.optional()))
                        .toList();
        return FieldProposal.of(columns, card)
                .orElseThrow(() -> new IOException("There is nothing there yet to propose fields from"));
    }

    private ChildJvm.Result ask(ConnectionMain.Question question, Map<String, String> credentials)
            throws IOException, InterruptedException {
        try (TempFolder scratch = new TempFolder("isobar-connection")) {
            Path folder = scratch.folder();
            List<Path> all = ServiceClassPath.compile(
                    code, checked, List.of(card), ServiceSource.of(checked, type, card.values()), folder);
            var request = new ConnectionMain.Request(ServiceSource.CLASS_NAME, question, Map.copyOf(credentials));
            return answerOf(new ChildJvm(ConnectionMain.class, all), request);
        }
    }

    /** What the child printed is never shown, since a driver may log a secret. */
    static ChildJvm.Result answerOf(ChildJvm child, Serializable request) throws IOException, InterruptedException {
        ChildJvm.Result result = child.run(request, TIMEOUT);
        int status = result.status()
                .orElseThrow(() -> new IOException("There was no answer in " + TIMEOUT.toSeconds()
                        + " s. Check the address, and any firewall on the way"));
        if (status != 0 || result.failure().isPresent()) {
            throw new IOException(result.failure().orElse("The JVM that was to ask ended with exit status " + status));
        }
        return result;
    }
}
