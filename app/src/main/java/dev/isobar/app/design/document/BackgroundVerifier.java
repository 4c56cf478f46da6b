package dev.isobar.app.design.document;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.kit.background.Background;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.QuickFixes;
import dev.isobar.workflows.build.DrawingBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Runs the checks that need javac or the disk, once the edits have paused, and one at a time. */
public final class BackgroundVerifier {
    private static final int FIX_SECONDS = 2;

    private final Document document;
    private final DrawingBuilder builder;
    private final Background background;
    private final PauseTransition pause = new PauseTransition(Duration.millis(500));
    private boolean busy;

    private record Verified(Catalog catalog, CheckedTopology drawing) {}

    public BackgroundVerifier(Document document, DrawingBuilder builder, Background background) {
        this.document = document;
        this.builder = builder;
        this.background = background;
        // The first pause is longer, or javac's start would compete with the drawing's first frame.
        pause.setOnFinished(event -> {
            pause.setDuration(Duration.millis(250));
            verify();
        });
        document.history().subscribe(history -> request());
    }

    /** Schedules a check, as an edit does. Call it when the project's files may have changed. */
    public void request() {
        pause.playFromStart();
    }

    private void verify() {
        if (busy) {
            request();
            return;
        }
        busy = true;
        Topology topology = document.topology();
        Bindings bindings = document.bindings();
        background.run(
                () -> new Verified(
                        builder.catalog(bindings.project()), builder.verify(topology, bindings, WorkerLocation.HERE)),
                verified -> {
                    if (bindings.equals(document.bindings())) {
                        document.setCatalog(verified.catalog());
                    }
                    finish(verified.drawing());
                },
                failure -> finish(Checker.check(topology, bindings)
                        .plus(List.of(Problem.warning(
                                new Place.Whole(), "Expressions and files could not be checked: " + failure)))));
    }

    private void finish(CheckedTopology result) {
        document.verified(result);
        if (!result.topology().equals(document.topology())) {
            busy = false;
            return;
        }
        background.run(
                () -> fixes(result),
                found -> {
                    busy = false;
                    document.setFixes(result, found);
                },
                failure -> busy = false);
    }

    /** Each candidate costs a check of the whole drawing, so the search ends when its time is up. */
    private Map<Problem, List<Edit>> fixes(CheckedTopology checked) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(FIX_SECONDS);
        return checked.problems().stream()
                .distinct()
                .sorted(Comparator.comparing(Problem::severity))
                .takeWhile(problem -> System.nanoTime() - deadline < 0)
                .collect(toMap(
                        problem -> problem,
                        problem -> QuickFixes.of(
                                checked,
                                problem,
                                topology -> builder.verify(topology, checked.bindings(), WorkerLocation.HERE))));
    }
}
