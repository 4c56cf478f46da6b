package dev.isobar.app.shell.settings;

import javafx.geometry.Rectangle2D;

/** Fits the window's stored frame to the current screens, since a screen may have been unplugged or resized. */
public final class FramePlacement {
    /** The least width and height of the window. */
    public static final double SMALLEST = 480;

    private FramePlacement() {}

    /** The frame, resized and moved as little as it takes to lie within the screen. */
    public static Rectangle2D within(Rectangle2D screen, Rectangle2D frame) {
        double width = Math.min(Math.max(SMALLEST, frame.getWidth()), screen.getWidth());
        double height = Math.min(Math.max(SMALLEST, frame.getHeight()), screen.getHeight());
        return new Rectangle2D(
                Math.max(screen.getMinX(), Math.min(frame.getMinX(), screen.getMaxX() - width)),
                Math.max(screen.getMinY(), Math.min(frame.getMinY(), screen.getMaxY() - height)),
                width,
                height);
    }
}
