package dev.isobar.app.canvas;

import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import java.util.Map;

/** What the user asks for by dragging on a canvas that is not read-only. */
public interface CanvasEdits {
    void move(Map<String, Position> positions);

    void connect(Wire.Id wire);
}
