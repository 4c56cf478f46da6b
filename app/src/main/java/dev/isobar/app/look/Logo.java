package dev.isobar.app.look;

import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Circle;

/** Isobar's mark: the lines of equal pressure around a storm. */
public final class Logo {
    private Logo() {}

    public static Node of(double size) {
        Group mark = Parts.styled(new Group(), "logo");
        for (int ring = 0; ring < 3; ring++) {
            double radius = size * (0.46 - 0.145 * ring);
            Circle line = Parts.styled(new Circle(size * 0.04 * ring, -size * 0.03 * ring, radius), "ring-" + ring);
            line.setStrokeWidth(size / 16);
            mark.getChildren().add(line);
        }
        return mark;
    }
}
