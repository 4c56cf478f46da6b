package dev.isobar.app.document;

import dev.isobar.app.background.Background;
import dev.isobar.app.run.Builder;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Runs the checks that need javac or the disk, once the edits have paused, and one at a time. */
public final class Verification {
    private final Document document;
    private final Builder builder;
    private final Background background;
    private final PauseTransition pause = new PauseTransition(Duration.millis(250));
    private boolean busy;

    public Verification(Document document, Builder builder, Background background) {
        this.document = document;
        this.builder = builder;
        this.background = background;
        pause.setOnFinished(event -> verify());
        document.history().subscribe(history -> request());
    }

    /** As after an edit: files may have come or gone. */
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
                () -> builder.verify(topology, bindings, Workers.HERE),
                this::finish,
                failure -> finish(Checker.check(topology, bindings)
                        .plus(List.of(Problem.warning(
                                new Place.Whole(), "Expressions and files could not be checked: " + failure)))));
    }

    private void finish(CheckedTopology result) {
        busy = false;
        document.verified(result);
    }
}
