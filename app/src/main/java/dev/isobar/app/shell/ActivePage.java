package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasPage;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.MonitorPage;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.model.check.CheckedTopology;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The active page and its parts, as observable values for the panes and actions. Each holds null if the page has no
 * such part.
 */
final class ActivePage {
    final ObservableValue<Page> page;
    /** The drawing whose canvas is the active page. */
    final ObservableValue<DrawingPage> designing;

    final ObservableValue<DrawingEditor> editor;

    /** The same as {@link #designing}, or the drawing whose code is the active page. */
    final ObservableValue<DrawingPage> drawing;

    final ObservableValue<CanvasView> canvas;
    final ObservableValue<Monitor> monitor;
    final ObservableValue<CheckedTopology> checked;
    final ObservableValue<RunController> runController;

    ActivePage(Pages pages) {
        page = pages.active();
        designing = page.map(ActivePage::asDrawing);
        editor = designing.map(DrawingPage::editor);
        drawing = page.map(Page::owner).map(ActivePage::asDrawing);
        canvas = page.map(shown -> shown instanceof CanvasPage drawn ? drawn.canvas() : null);
        monitor = page.map(Page::owner).map(ActivePage::monitorOf);
        checked = drawing.flatMap(shown -> shown.document().checked());
        runController = drawing.map(DrawingPage::runController);
    }

    /** Passes the current value to {@code work}, unless it is null. */
    static <T> void with(ObservableValue<T> value, Consumer<T> work) {
        Optional.ofNullable(value.getValue()).ifPresent(work);
    }

    /** An action on a value, enabled while the value is not null. */
    static <T> Action action(String name, ObservableValue<T> value, Consumer<T> work) {
        return new Action(name, () -> with(value, work)).when(value.map(present -> true));
    }

    static @Nullable Monitor monitorOf(Page page) {
        return page instanceof MonitorPage watching ? watching.monitor() : null;
    }

    private static @Nullable DrawingPage asDrawing(Page page) {
        return page instanceof DrawingPage drawing ? drawing : null;
    }
}
