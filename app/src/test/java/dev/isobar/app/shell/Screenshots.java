package dev.isobar.app.shell;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;

/** Takes the manual's pictures. {@code docs/screenshots} sends them to {@code docs/images}. */
final class Screenshots {
    private static final Path FOLDER = Path.of(System.getProperty("isobar.screenshots", "target/screenshots"));
    private static final int SETTLING_MILLIS = 1500;

    private Screenshots() {}

    static Path file(String name) throws IOException {
        return Files.createDirectories(FOLDER).resolve(name + ".png").toAbsolutePath();
    }

    /** The whole screen, once the pointer is out of the way and what it left has faded. */
    static void take(User user, String name) throws IOException {
        user.moveTo(new Point2D(2, 2));
        user.robot.sleep(SETTLING_MILLIS);
        ImageIO.write(User.ask(Screenshots::screen), "png", file(name).toFile());
    }

    /** The window alone and at once, whatever its size. */
    static void takeWindow(User user, String name) throws IOException {
        Node root = user.find(".top-bar").getScene().getRoot();
        ImageIO.write(
                User.ask(() -> pixelsOf(root.snapshot(null, null))),
                "png",
                file(name).toFile());
    }

    /** The headless platform cannot capture its screen, so each window is drawn where it lies. */
    private static BufferedImage screen() {
        Rectangle2D bounds = Screen.getPrimary().getBounds();
        BufferedImage screen =
                new BufferedImage((int) bounds.getWidth(), (int) bounds.getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = screen.createGraphics();
        pen.setColor(Color.GRAY);
        for (Window window : Window.getWindows()) {
            BufferedImage picture = pixelsOf(window.getScene().snapshot(null));
            int x = (int) window.getX();
            int y = (int) window.getY();
            pen.drawImage(picture, x, y, null);
            if (window instanceof Stage dialog && dialog.getOwner() != null) {
                pen.drawRect(x - 1, y - 1, picture.getWidth() + 1, picture.getHeight() + 1);
            }
        }
        pen.dispose();
        return screen;
    }

    static BufferedImage pixelsOf(Image image) {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        return picture;
    }
}
