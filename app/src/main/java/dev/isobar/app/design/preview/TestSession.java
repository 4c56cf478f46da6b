package dev.isobar.app.design.preview;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.build.TestResult;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** One drawing's saved tests, and what came of running them. */
final class TestSession {
    /** A result, and the drawing that it is of. */
    record Outcome(TestResult result, Topology drawn) {}

    /**
     * What there is to show.
     *
     * @param waiting the test that runs now, and those that follow it
     */
    record State(List<Path> files, Map<Path, Outcome> outcomes, List<Path> waiting, Topology drawn) {
        Optional<TestResult> result(Path file) {
            return Optional.ofNullable(outcomes.get(file)).map(Outcome::result);
        }

        /** Whether the drawing has been edited since the test ran. */
        boolean isOutdated(Path file) {
            Outcome outcome = outcomes.get(file);
            return outcome != null && !outcome.drawn().equals(drawn);
        }
    }

    private final Document document;
    private final Previews previews;
    private final Background background;
    private final Map<Path, Outcome> outcomes = new HashMap<>();
    private final ObjectProperty<State> state = new SimpleObjectProperty<>();
    private List<Path> files = List.of();
    private List<Path> waiting = List.of();
    private Background.Job job = Background.Job.NONE;

    TestSession(Document document, Previews previews, Background background) {
        this.document = document;
        this.previews = previews;
        this.background = background;
        document.history().subscribe(history -> publish());
    }

    ObservableValue<State> state() {
        return state;
    }

    /** Looks for the tests' files. A drawing that was never saved has none. */
    void list(Consumer<List<Path>> then, Consumer<String> failed) {
        Optional<Path> drawing = document.file();
        background.run(
                () -> drawing.isPresent() ? previews.testsOf(drawing.get()) : List.<Path>of(),
                found -> {
                    files = found;
                    outcomes.keySet().retainAll(found);
                    publish();
                    then.accept(found);
                },
                failed);
    }

    /** One after another, on the drawing as it is now, saved or not. */
    void run(List<Path> tests) {
        document.commitTyping();
        job.cancel();
        tests.forEach(outcomes::remove);
        runInTurn(tests, document.topology(), document.bindings());
    }

    void accept(TestResult.Compared result, Consumer<String> failed) {
        Topology drawn = document.topology();
        waiting = List.of(result.file());
        publish();
        job = background.run(
                () -> previews.accept(result),
                accepted -> {
                    remember(accepted, drawn);
                    stop();
                },
                failure -> {
                    stop();
                    failed.accept(failure);
                });
    }

    void stop() {
        job.cancel();
        waiting = List.of();
        publish();
    }

    private void runInTurn(List<Path> tests, Topology drawn, Bindings bindings) {
        waiting = tests;
        publish();
        if (!tests.isEmpty()) {
            Consumer<TestResult> next = result -> {
                remember(result, drawn);
                runInTurn(tests.subList(1, tests.size()), drawn, bindings);
            };
            job = background.run(
                    () -> previews.runTest(tests.get(0), drawn, bindings),
                    next,
                    failure -> next.accept(new TestResult.NotRun(tests.get(0), failure)));
        }
    }

    private void remember(TestResult result, Topology drawn) {
        outcomes.put(result.file(), new Outcome(result, drawn.withPositions(Map.of())));
    }

    private void publish() {
        state.set(new State(
                files, Map.copyOf(outcomes), waiting, document.topology().withPositions(Map.of())));
    }
}
