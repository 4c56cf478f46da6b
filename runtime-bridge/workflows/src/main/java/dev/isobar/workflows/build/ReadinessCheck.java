package dev.isobar.workflows.build;

import dev.isobar.compiler.connection.Preflight;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.components.service.Requirement;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Property;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Stops a run or a submit whose databases lack a driver, a table or a column, with a remedy where there is one. A database
 * that cannot be asked from this computer stops nothing, since the workers may reach it.
 */
public final class ReadinessCheck {
    private final Preflight preflight;
    private final CheckedTopology checked;

    /** {@code workersAreHere} says whether a path or {@code localhost} means the same to the workers as to Isobar. */
    public ReadinessCheck(
            ProjectCode code, CheckedTopology checked, Map<String, String> credentials, boolean workersAreHere) {
        this.preflight = new Preflight(code, checked, credentials, workersAreHere);
        this.checked = checked;
    }

    public void ofServers(Consumer<Progress> progress) throws WorkflowException, InterruptedException {
        check(card -> embeddedFile(card).isEmpty(), progress);
    }

    /** Call it while no run has them open. One that has yet to be made has nothing to check. */
    public void ofEmbeddedDatabases(Consumer<Progress> progress) throws WorkflowException, InterruptedException {
        check(
                card -> embeddedFile(card)
                        .filter(file -> Files.exists(Path.of(file)) || Files.exists(Path.of(file + ".mv.db")))
                        .isPresent(),
                progress);
    }

    private static Optional<String> embeddedFile(CheckedComponent card) {
        return card.type().service().flatMap(service -> service.embeddedFile(card.values()));
    }

    private void check(Predicate<CheckedComponent> cards, Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        Preflight.Report report;
        try {
            report = preflight.check(cards);
        } catch (IOException e) {
            throw WorkflowException.unlessCancelled(e);
        }
        List<Problem> problems = new ArrayList<>();
        for (Map.Entry<String, Requirement.Shortfall> entry :
                report.shortfalls().entrySet()) {
            CheckedComponent card = checked.component(entry.getKey()).orElseThrow();
            Requirement.Shortfall lack = entry.getValue();
            String message = card.id() + ": " + lack.message() + ".";
            // A remedy comes before any error, since the column that a sink adds may be the one that a lookup lacks.
            if (lack.kind() == Requirement.Kind.DRIVER) {
                String library = lack.remedy().get(0);
                throw new WorkflowException.LacksDriver(
                        message,
                        library,
                        () -> preflight
                                .code()
                                .libraries()
                                .add(checked.bindings().project(), library));
            }
            if (lack.kind() == Requirement.Kind.COLUMNS) {
                throw new WorkflowException.LacksColumns(
                        message, lack.remedy(), () -> preflight.addColumns(card.id(), lack.remedy()));
            }
            if (lack.kind() != Requirement.Kind.TABLE || !isWrittenByAnother(card)) {
                problems.add(Problem.error(card.at(service(card).address()), lack.message()));
            }
        }
        if (!problems.isEmpty()) {
            throw new WorkflowException.HasProblems(problems);
        }
        report.unchecked()
                .forEach((id, reason) ->
                        progress.accept(new Progress("The table of %s is not checked. %s".formatted(id, reason), 0)));
    }

    /** That sink either creates the table, or has a problem of its own that says so. */
    private boolean isWrittenByAnother(CheckedComponent card) {
        return card.type().about().role() != ComponentType.Role.SINK
                && checked.components().values().stream()
                        .filter(other -> other.type().about().role() == ComponentType.Role.SINK
                                && other.type().service().isPresent())
                        .anyMatch(sink -> place(sink).equalsIgnoreCase(place(card)));
    }

    /** The address and the table, which are the first and the last of a connection's properties. */
    private static String place(CheckedComponent card) {
        List<Property> connection = service(card).connection();
        return card.values().text(connection.get(0)) + " " + card.values().text(connection.get(connection.size() - 1));
    }

    private static ExternalService service(CheckedComponent card) {
        return card.type().service().orElseThrow();
    }
}
