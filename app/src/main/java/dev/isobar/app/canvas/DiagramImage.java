package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.Folding;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.Pane;
import javafx.scene.transform.Transform;
import javax.imageio.ImageIO;

/** A whole diagram as an image, with nothing selected. */
public final class DiagramImage {
    private static final double MARGIN = 32;
    private static final double MAX_SCALE = 2;
    private static final double LONGEST_SIDE = 16_000;
    private static final double MOST_PIXELS = 24_000_000;

    private final BufferedImage image;

    /** Must run on the JavaFX thread. {@code applyTheme} styles the scene that is captured. */
    public DiagramImage(Folding folding, Consumer<Scene> applyTheme) {
        DiagramLayer layer = new DiagramLayer();
        layer.show(folding.shown());
        layer.showGroups(folding);
        Pane background = styled(new Pane(layer), "canvas");
        background.setManaged(false);
        Scene scene = new Scene(new Pane(background));
        applyTheme.accept(scene);
        scene.getRoot().applyCss();
        Rectangle2D box = layer.extent().orElse(Rectangle2D.EMPTY);
        double width = box.getWidth() + 2 * MARGIN;
        double height = box.getHeight() + 2 * MARGIN;
        background.resize(width, height);
        layer.setTranslateX(MARGIN - box.getMinX());
        layer.setTranslateY(MARGIN - box.getMinY());
        double scale = Math.min(
                MAX_SCALE, Math.min(LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height))));
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setTransform(Transform.scale(scale, scale));
        parameters.setViewport(
                new Rectangle2D(0, 0, Math.max(1, Math.floor(width * scale)), Math.max(1, Math.floor(height * scale))));
        WritableImage snapshot = background.snapshot(parameters, null);
        image = new BufferedImage((int) snapshot.getWidth(), (int) snapshot.getHeight(), BufferedImage.TYPE_INT_RGB);
        int[] row = new int[image.getWidth()];
        for (int y = 0; y < image.getHeight(); y++) {
            snapshot.getPixelReader()
                    .getPixels(0, y, row.length, 1, PixelFormat.getIntArgbInstance(), row, 0, row.length);
            image.setRGB(0, y, row.length, 1, row, 0, row.length);
        }
    }

    public Path writePng(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        }
        return file;
    }
}
