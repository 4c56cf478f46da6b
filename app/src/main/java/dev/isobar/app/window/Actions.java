package dev.isobar.app.window;

import static dev.isobar.app.window.Front.action;

import dev.isobar.app.action.Action;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.code.JavaPage;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.designer.Services;
import dev.isobar.app.document.Document;
import dev.isobar.app.launch.Launch;
import dev.isobar.app.page.Pages;
import dev.isobar.model.edit.History;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** The actions on whatever is in front. */
final class Actions {
    final Action save;
    final Action saveAs;
    final Action closePage;
    final Action undo;
    final Action redo;
    final Action delete;
    final Action selectAll;
    final Action layOut;
    final List<Action> zoom;
    final Action run;
    final Action carryOn;
    final Action debug;
    final Action stop;
    final Action showJava;

    Actions(Front front, Pages pages, Services services, Runnable afterSave) {
        ObservableValue<Document> saved = front.drawing.map(DrawingPage::document);
        save = new Action(
                        "Save",
                        () -> Front.with(
                                front.page,
                                page -> page.saver()
                                        .ifPresentOrElse(
                                                Runnable::run,
                                                () -> Front.with(
                                                        saved,
                                                        document -> services.saving()
                                                                .save(document, afterSave)))))
                .when(front.page.map(page -> page.saver().isPresent() || page.owner() instanceof DrawingPage))
                .icon("fth-save")
                .key("Shortcut+S");
        saveAs = action("Save As…", saved, document -> services.saving().saveAs(document, afterSave))
                .key("Shortcut+Shift+S");
        closePage = action("Close Tab", front.page, pages::close).key("Shortcut+W");

        ObservableValue<Document> edited = front.designing.map(DrawingPage::document);
        ObservableValue<History> history = edited.flatMap(Document::history);
        undo = step(
                        action("Undo", edited, Document::undo),
                        history.map(steps ->
                                steps.undoName().map(name -> "Undo " + name).orElse(null)))
                .icon("fth-corner-up-left")
                .key("Shortcut+Z");
        redo = step(
                        action("Redo", edited, Document::redo),
                        history.map(steps ->
                                steps.redoName().map(name -> "Redo " + name).orElse(null)))
                .icon("fth-corner-up-right")
                .key(System.getProperty("os.name").startsWith("Windows") ? "Shortcut+Y" : "Shortcut+Shift+Z");
        delete = action("Delete", front.designing, page -> page.designer().deleteSelection())
                .when(edited.flatMap(Document::selection).map(selection -> selection.size() > 0))
                .key(System.getProperty("os.name").startsWith("Mac") ? "Backspace" : "Delete");
        selectAll = action("Select All", front.canvas, CanvasView::selectAll).key("Shortcut+A");
        layOut = action("Lay Out Automatically", front.designing, DrawingPage::layOut)
                .key("Shortcut+L");
        zoom = List.of(
                action("Zoom In", front.canvas, CanvasView::zoomIn).key("Shortcut+Equals"),
                action("Zoom Out", front.canvas, CanvasView::zoomOut).key("Shortcut+Minus"),
                action("Zoom to Fit", front.canvas, CanvasView::fit).key("Shortcut+0"),
                action("Actual Size", front.canvas, CanvasView::zoomToActualSize));

        ObservableValue<Launch.Phase> phase = front.launch.flatMap(Launch::phase);
        ObservableValue<Boolean> canStart = phase.map(now -> now == Launch.Phase.IDLE || now == Launch.Phase.RUNNING);
        debug = action(
                        "Debug in Sandbox",
                        front.drawing,
                        drawing -> services.sources()
                                .saveAll(drawing.document().bindings().project(), drawing.launch()::debug))
                .when(canStart)
                .key("Shortcut+Shift+D");
        run = action(
                        "Run",
                        front.drawing,
                        drawing -> services.sources()
                                .saveAll(drawing.document().bindings().project(), drawing.launch()::start))
                .when(canStart)
                .named(front.launch.flatMap(Launch::verb))
                .icon("fth-play")
                .key("Shortcut+R");
        carryOn = action(
                        "Continue in Sandbox",
                        front.drawing,
                        drawing -> services.sources()
                                .saveAll(drawing.document().bindings().project(), drawing.launch()::continueInSandbox))
                .when(canStart);
        stop = action("Stop", front.launch, Launch::stop)
                .when(phase.map(now -> now == Launch.Phase.STARTING || now == Launch.Phase.RUNNING))
                .named(phase.map(now -> now == Launch.Phase.STARTING ? "Cancel" : "Stop"))
                .icon("fth-square")
                .key("Shortcut+Shift+R");
        showJava = action(
                        "Generated Java",
                        front.drawing,
                        drawing -> pages.show(
                                JavaPage.class,
                                page -> page.owner().equals(drawing),
                                () -> new JavaPage(
                                        drawing,
                                        drawing.document(),
                                        services.runner().builder(),
                                        services.background())))
                .icon("fth-code")
                .key("Shortcut+J");
    }

    private static Action step(Action action, ObservableValue<String> name) {
        return action.named(name).when(name.map(present -> true));
    }
}
