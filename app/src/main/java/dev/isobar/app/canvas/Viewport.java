package dev.isobar.app.canvas;

import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** Which part of the diagram is in view. A point {@code p} of it is drawn at {@code p * zoom + offset}. */
record Viewport(double zoom, Point2D offset) {
    static final Viewport HOME = new Viewport(1, Point2D.ZERO);

    private static final double MIN_ZOOM = 0.02;
    private static final double MAX_ZOOM = 2.5;
    static final double MARGIN = 18;

    /** Shows all of {@code box} in the middle, at no more than its natural size. */
    static Viewport fitting(Rectangle2D box, double width, double height) {
        double zoom = Math.min((width - 2 * MARGIN) / box.getWidth(), (height - 2 * MARGIN) / box.getHeight());
        return new Viewport(Math.max(MIN_ZOOM, Math.min(1, zoom)), Point2D.ZERO).centredOn(box, width, height);
    }

    Viewport centredOn(Rectangle2D box, double width, double height) {
        Point2D middle = new Point2D(box.getMinX() + box.getWidth() / 2, box.getMinY() + box.getHeight() / 2);
        return new Viewport(zoom, new Point2D(width / 2, height / 2).subtract(middle.multiply(zoom)));
    }

    Viewport panned(Point2D by) {
        return new Viewport(zoom, offset.add(by));
    }

    /** What is drawn at {@code pivot} stays there. */
    Viewport zoomed(double factor, Point2D pivot) {
        double next = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom * factor));
        return new Viewport(next, pivot.subtract(pivot.subtract(offset).multiply(next / zoom)));
    }

    Rectangle2D visible(double width, double height) {
        return new Rectangle2D(-offset.getX() / zoom, -offset.getY() / zoom, width / zoom, height / zoom);
    }

    boolean showsDetail() {
        return Detail.at(zoom) != Detail.FAR;
    }
}
