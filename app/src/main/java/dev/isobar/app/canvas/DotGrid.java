package dev.isobar.app.canvas;

import dev.isobar.model.layout.CardSize;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point3D;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;

/** The dots behind a diagram. They are dashed lines, drawn once for a zoom and shifted for a pan. */
final class DotGrid extends Path {
    private static final double CLOSEST = 18;

    private Point3D drawnFor = Point3D.ZERO;

    DotGrid() {
        getStyleClass().add("dots");
        setManaged(false);
        setMouseTransparent(true);
        setCache(true);
    }

    void show(Viewport viewport, double width, double height) {
        double step = CardSize.GRID * viewport.zoom();
        while (step < CLOSEST) {
            step *= 2;
        }
        setTranslateX(Math.rint(viewport.offset().getX() % step - step));
        setTranslateY(Math.rint(viewport.offset().getY() % step - step));
        Point3D wanted = new Point3D(width, height, step);
        if (!wanted.equals(drawnFor)) {
            drawnFor = wanted;
            List<PathElement> rows = new ArrayList<>();
            for (double y = 0; y < height + 2 * step; y += step) {
                rows.addAll(List.of(new MoveTo(0, y), new LineTo(width + 2 * step, y)));
            }
            getStrokeDashArray().setAll(1.5, step - 1.5);
            getElements().setAll(rows);
        }
    }
}
