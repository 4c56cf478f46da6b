package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import java.util.Optional;
import javafx.geometry.Point2D;

/** What the user asks for on a canvas that is not read-only. */
public interface CanvasEdits {
    void moveSelection(int dx, int dy);

    /** A card with no wires was dropped on a wire. */
    void splice(String card, Position at, Wire.Id wire);

    void connect(Wire.Id wire);

    void reconnect(Wire.Id before, Wire.Id after);

    /** Asks which component to put at a point of the diagram, wired to a port if the user drew a wire from one. */
    void askToAdd(Point2D at, Optional<Port> wiredTo);

    /** Asks which component to add, starting from the letters that the user has typed. */
    void askToAdd(String typed);
}
