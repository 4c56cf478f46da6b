package dev.isobar.app.canvas.route;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** The line of a wire, and the point on it where its label is centred. */
public record Route(List<Point2D> points, Point2D label) {
    /** The room for a label: the stream and grouping above the wire, the count and rate below it. */
    public static final double LABEL_WIDTH = 104;

    public static final double ABOVE = 40;
    public static final double BELOW = 40;

    static Rectangle2D labelBox(Point2D at) {
        return new Rectangle2D(at.getX() - LABEL_WIDTH / 2, at.getY() - ABOVE, LABEL_WIDTH, ABOVE + BELOW);
    }

    public Rectangle2D labelBox() {
        return labelBox(label);
    }
}
