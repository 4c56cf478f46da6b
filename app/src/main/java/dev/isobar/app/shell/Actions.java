package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.design.code.CodePage;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.code.GeneratedJavaPage;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.DocumentSaver;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.model.edit.UndoHistory;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;

/** The actions that apply to the active page. */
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
    final Action continueRun;
    final Action debug;
    final Action stop;
    final Action showJava;

    Actions(
            ActivePage active,
            Pages pages,
            DocumentSaver saver,
            Runnable afterSave,
            CodePages codePages,
            Function<DrawingPage, GeneratedJavaPage> newJavaPage) {
        ObservableValue<Document> saved = active.drawing.map(DrawingPage::document);
        Runnable saveDrawing = () -> ActivePage.with(saved, document -> saver.save(document, afterSave));
        save = action(
                        "Save",
                        active.page,
                        page -> page.saver().orElse(saveDrawing).run())
                .when(active.page.map(page -> page.saver().isPresent() || page.owner() instanceof DrawingPage))
                .icon("fth-save")
                .key("Shortcut+S");
        saveAs = action("Save As…", saved, document -> saver.saveAs(document, afterSave))
                .key("Shortcut+Shift+S");
        closePage = action("Close Tab", active.page, pages::close).key("Shortcut+W");

        ObservableValue<Document> edited = active.designing.map(DrawingPage::document);
        ObservableValue<UndoHistory> history = edited.flatMap(Document::history);
        ObservableValue<CodePage> code = active.page.map(page -> page instanceof CodePage file ? file : null);
        undo = step(
                        "Undo",
                        () -> {
                            ActivePage.with(edited, Document::undo);
                            ActivePage.with(code, CodePage::undo);
                        },
                        history.map(UndoHistory::undoName),
                        code.flatMap(CodePage::canUndo))
                .icon("fth-corner-up-left")
                .key("Shortcut+Z");
        redo = step(
                        "Redo",
                        () -> {
                            ActivePage.with(edited, Document::redo);
                            ActivePage.with(code, CodePage::redo);
                        },
                        history.map(UndoHistory::redoName),
                        code.flatMap(CodePage::canRedo))
                .icon("fth-corner-up-right")
                .key(System.getProperty("os.name").startsWith("Windows") ? "Shortcut+Y" : "Shortcut+Shift+Z");
        delete = action(
                        "Delete",
                        active.designing,
                        page -> page.editor().designer().deleteSelection())
                .when(edited.flatMap(Document::selection).map(selection -> selection.size() > 0))
                .key(System.getProperty("os.name").startsWith("Mac") ? "Backspace" : "Delete");
        selectAll = action("Select All", active.canvas, CanvasView::selectAll).key("Shortcut+A");
        layOut = action(
                        "Lay Out Automatically",
                        active.designing,
                        page -> page.editor().layOut())
                .key("Shortcut+L");
        zoom = List.of(
                action("Zoom In", active.canvas, CanvasView::zoomIn).key("Shortcut+Equals"),
                action("Zoom Out", active.canvas, CanvasView::zoomOut).key("Shortcut+Minus"),
                action("Zoom to Fit", active.canvas, CanvasView::fit).key("Shortcut+0"),
                action("Actual Size", active.canvas, CanvasView::zoomToActualSize));

        ObservableValue<RunController.Phase> phase = active.runController.flatMap(RunController::phase);
        ObservableValue<Boolean> canStart =
                phase.map(now -> now == RunController.Phase.IDLE || now == RunController.Phase.RUNNING);
        BiFunction<String, Consumer<RunController>, Action> saveAndStart = (name, start) -> action(
                        name,
                        active.drawing,
                        drawing -> codePages.saveAll(
                                drawing.bindings().project(), () -> start.accept(drawing.runController())))
                .when(canStart);
        ObservableValue<RunController.Phase> phaseIfWritable =
                active.runController.flatMap(RunController::mayChangeCluster).flatMap(may -> may ? phase : null);
        debug = saveAndStart.apply("Debug in Sandbox", RunController::debug).key("Shortcut+Shift+D");
        run = saveAndStart
                .apply("Run", RunController::start)
                .when(phaseIfWritable.flatMap(now -> canStart))
                .named(active.runController.flatMap(RunController::verb))
                .icon("fth-play")
                .key("Shortcut+R");
        continueRun = saveAndStart.apply("Continue in Sandbox", RunController::continueInSandbox);
        stop = action("Stop", active.runController, RunController::stop)
                .when(phaseIfWritable.map(
                        now -> now == RunController.Phase.STARTING || now == RunController.Phase.RUNNING))
                .named(phase.map(now -> now == RunController.Phase.STARTING ? "Cancel" : "Stop"))
                .icon("fth-square")
                .key("Shortcut+Shift+R");
        showJava = action(
                        "Generated Java",
                        active.drawing,
                        drawing -> pages.show(
                                GeneratedJavaPage.class,
                                page -> page.owner().equals(drawing),
                                () -> newJavaPage.apply(drawing)))
                .icon("fth-code")
                .key("Shortcut+J");
    }

    /** Undo or Redo: named after a drawing's next step, and enabled while the drawing or the code in front has one. */
    private static Action step(
            String verb, Runnable work, ObservableValue<Optional<String>> next, ObservableValue<Boolean> inCode) {
        ObservableValue<String> name =
                next.map(step -> step.map(edit -> verb + " " + edit).orElse(null));
        return new Action(verb, work)
                .named(name)
                .when(name.orElse("").flatMap(step -> step.isEmpty() ? inCode : name.map(present -> true)));
    }
}
