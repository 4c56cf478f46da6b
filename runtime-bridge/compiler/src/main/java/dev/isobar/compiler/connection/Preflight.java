package dev.isobar.compiler.connection;

import dev.isobar.compiler.child.ChildJvm;
import dev.isobar.compiler.generate.ServiceSource;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.components.service.Requirement;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ExternalService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Asks the services of a drawing that is about to run whether they have what its cards need. Like {@link ConnectionJob},
 * it does so from another JVM.
 *
 * @param workersAreHere whether a path or {@code localhost} means the same to the workers as to Isobar
 */
public record Preflight(
        ProjectCode code, CheckedTopology checked, Map<String, String> credentials, boolean workersAreHere) {
    /** Short, because the run goes ahead without an answer. */
    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(15);

    /** A change to a table waits for the transactions that use it. */
    private static final Duration CHANGE_TIMEOUT = Duration.ofSeconds(90);

    /** Both by the card's id: what is lacking, and why a service could not be asked. */
    public record Report(Map<String, Requirement.Shortfall> shortfalls, Map<String, String> unchecked) {}

    /** Starts no JVM if none of the cards has a requirement. */
    public Report check(Predicate<CheckedComponent> wanted) throws IOException, InterruptedException {
        List<CheckedComponent> cards = checked.components().values().stream()
                .filter(card -> card.type()
                        .service()
                        .filter(ExternalService::hasRequirement)
                        .isPresent())
                .filter(wanted)
                .toList();
        Report report = new Report(new LinkedHashMap<>(), new LinkedHashMap<>());
        List<PreflightMain.Answer> answers = cards.isEmpty() ? List.of() : ask(cards, List.of(), CHECK_TIMEOUT);
        for (PreflightMain.Answer answer : answers) {
            String id = cards.get(answer.card()).id();
            if (answer instanceof PreflightMain.Unmet unmet) {
                report.shortfalls()
                        .put(
                                id,
                                new Requirement.Shortfall(
                                        Requirement.Kind.valueOf(unmet.kind()), unmet.message(), unmet.remedy()));
            } else if (answer instanceof PreflightMain.Failed failed) {
                report.unchecked().put(id, failed.reason());
            }
        }
        return report;
    }

    /** Runs the statements that {@link #check} proposed for a card, and no others. */
    public void addColumns(String id, List<String> agreed) throws IOException, InterruptedException {
        if (ask(List.of(checked.component(id).orElseThrow()), agreed, CHANGE_TIMEOUT)
                        .get(0)
                instanceof PreflightMain.Failed failed) {
            throw new IOException(failed.reason());
        }
    }

    /** One answer for each card, in their order. */
    private List<PreflightMain.Answer> ask(List<CheckedComponent> cards, List<String> agreed, Duration timeout)
            throws IOException, InterruptedException {
        try (TempFolder scratch = new TempFolder("isobar-connection")) {
            List<Path> classPath = ServiceClassPath.compile(
                    code, checked, cards, ServiceSource.ofRequirements(checked, cards), scratch.folder());
            var request = new PreflightMain.Request(
                    ServiceSource.CLASS_NAME, Map.copyOf(credentials), workersAreHere, List.copyOf(agreed));
            // What the child printed is never shown, since a driver may log a secret.
            ChildJvm.Result result = new ChildJvm(PreflightMain.class, classPath).run(request, timeout);
            String silence = result.status().isEmpty()
                    ? "There was no answer in " + timeout.toSeconds() + " s"
                    : "The JVM that was to ask ended with exit status "
                            + result.status().getAsInt();
            return IntStream.range(0, cards.size())
                    .mapToObj(card -> result.all(PreflightMain.Answer.class).stream()
                            .filter(answer -> answer.card() == card)
                            .findFirst()
                            .orElse(new PreflightMain.Failed(card, silence)))
                    .toList();
        }
    }
}
