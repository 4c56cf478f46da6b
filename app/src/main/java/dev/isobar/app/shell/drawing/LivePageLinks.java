package dev.isobar.app.shell.drawing;

import static dev.isobar.app.kit.control.Nodes.explain;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A button at the foot of the canvas for each live page of a run. */
public final class LivePageLinks extends VBox {
    private final ObservableValue<Optional<SandboxRun>> run;
    private final Background background;
    private final Dialogs dialogs;
    private Map<String, URI> shown = Map.of();

    public LivePageLinks(
            ObservableValue<Optional<SandboxRun>> run, Monitor monitor, Background background, Dialogs dialogs) {
        super(6);
        this.run = run;
        this.background = background;
        this.dialogs = dialogs;
        getStyleClass().add("page-links");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.BOTTOM_CENTER);
        StackPane.setMargin(this, new Insets(10));
        run.subscribe(() -> show(Map.of()));
        monitor.liveSnapshot().subscribe(this::refresh);
    }

    private void refresh() {
        run.getValue()
                .ifPresent(now -> background.run(
                        now::pages,
                        pages -> run.getValue().filter(now::equals).ifPresent(same -> show(pages)),
                        failure -> show(Map.of())));
    }

    private void show(Map<String, URI> pages) {
        if (!pages.equals(shown)) {
            shown = pages;
            getChildren().clear();
            pages.forEach((id, link) -> {
                Button button = new Action("Open " + id + " at " + link.getAuthority(), () -> browse(link))
                        .icon("fth-external-link")
                        .button(Styles.ACCENT, Styles.SMALL);
                explain(button, link::toString);
                getChildren().add(button);
            });
        }
    }

    private void browse(URI link) {
        background.run(
                () -> Browser.open(link),
                opened -> {},
                failure -> dialogs.ask(
                        "Cannot open a browser",
                        failure + "\nThe page is at " + link,
                        new Dialogs.Answer("Copy the Address", () -> Clipboards.copy(link.toString()))));
    }
}
