package dev.isobar.app.canvas;

import dev.isobar.app.kit.page.Page;

/** A page that shows a canvas, on which the actions that zoom and select work. */
public interface CanvasPage extends Page {
    CanvasView canvas();
}
