package dev.isobar.app.shell;

import dev.isobar.app.kit.page.Pages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Scene;

/**
 * Lets the first page be drawn before the rest of the window, which is slow to style. One part is added in each later
 * frame, so that the page stays responsive.
 */
final class DeferredPanes {
    private final Scene scene;
    private final Pages pages;
    private final Deque<Runnable> parts;
    private final Runnable listener = this::frameIsDone;

    private DeferredPanes(Scene scene, Pages pages, List<Runnable> parts) {
        this.scene = scene;
        this.pages = pages;
        this.parts = new ArrayDeque<>(parts);
    }

    static void showAfterFirstPage(Scene scene, Pages pages, List<Runnable> parts) {
        scene.addPostLayoutPulseListener(new DeferredPanes(scene, pages, parts).listener);
    }

    private void frameIsDone() {
        if (parts.isEmpty()) {
            Platform.runLater(() -> scene.removePostLayoutPulseListener(listener));
        } else if (pages.active().getValue() != null) {
            Platform.runLater(parts.remove());
            Platform.requestNextPulse();
        }
    }
}
