package dev.isobar.app.canvas.route;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javafx.geometry.Rectangle2D;

/** A spatial index of boxes on a coarse grid, so that an overlap test looks only at nearby boxes. */
final class OccupancyGrid {
    private static final double CELL = 256;
    /** A hand-written position can be any number, and must not make a box span millions of cells. */
    private static final int MAX_SPAN = 512;

    private final Map<Cell, List<Rectangle2D>> cells = new HashMap<>();

    private record Cell(int column, int row) {}

    void add(Rectangle2D box) {
        anyCell(box, cell -> {
            cells.computeIfAbsent(cell, empty -> new ArrayList<>()).add(box);
            return false;
        });
    }

    boolean overlaps(Rectangle2D box) {
        return overlaps(box, taken -> false);
    }

    boolean overlaps(Rectangle2D box, Predicate<Rectangle2D> ignored) {
        return anyCell(box, cell -> {
            for (Rectangle2D taken : cells.getOrDefault(cell, List.of())) {
                if (taken.intersects(box) && !ignored.test(taken)) {
                    return true;
                }
            }
            return false;
        });
    }

    /** Whether any cell under the box passes the test. */
    private static boolean anyCell(Rectangle2D box, Predicate<Cell> test) {
        int left = index(box.getMinX());
        int top = index(box.getMinY());
        int right = Math.min(index(box.getMaxX()), left + MAX_SPAN);
        int bottom = Math.min(index(box.getMaxY()), top + MAX_SPAN);
        for (int column = left; column <= right; column++) {
            for (int row = top; row <= bottom; row++) {
                if (test.test(new Cell(column, row))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int index(double coordinate) {
        return (int) Math.floor(coordinate / CELL);
    }
}
