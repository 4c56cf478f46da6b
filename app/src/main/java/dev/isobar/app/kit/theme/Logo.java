package dev.isobar.app.kit.theme;

import dev.isobar.app.kit.control.Nodes;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;

/** Isobar's logo: the lines of equal pressure around a storm. */
public final class Logo {
    private static final int ICON_SIZE = 128;

    private Logo() {}

    /** The logo as a window icon, with the scene's style sheets. */
    public static Image icon(Scene styled) {
        Scene scene = new Scene(new StackPane(of(ICON_SIZE)), ICON_SIZE, ICON_SIZE, Color.TRANSPARENT);
        scene.getStylesheets().setAll(styled.getStylesheets());
        scene.getRoot().setStyle("-fx-background-color: transparent");
        // Copied, since a window ignores an icon in the pixel format that a snapshot has.
        return new WritableImage(scene.snapshot(null).getPixelReader(), ICON_SIZE, ICON_SIZE);
    }

    public static Node of(double size) {
        Group logo = Nodes.styled(new Group(), "logo");
        for (int ring = 0; ring < 3; ring++) {
            double radius = size * (0.46 - 0.145 * ring);
            Circle line = Nodes.styled(new Circle(size * 0.04 * ring, -size * 0.03 * ring, radius), "ring-" + ring);
            line.setStrokeWidth(size / 16);
            logo.getChildren().add(line);
        }
        return logo;
    }
}
