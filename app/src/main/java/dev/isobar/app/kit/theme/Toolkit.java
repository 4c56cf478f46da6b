package dev.isobar.app.kit.theme;

import javafx.application.ConditionalFeature;
import javafx.application.Platform;

/** Starts JavaFX. */
public final class Toolkit {
    private Toolkit() {}

    /** Whether JavaFX renders without a graphics card. Frames are then slow, and caching pays off. */
    public static boolean drawsInSoftware() {
        return !Platform.isSupported(ConditionalFeature.SCENE3D);
    }

    public static void start() {
        // With partial repaints, JavaFX 21 can leave a pane showing what it held before (JDK-8322619).
        System.setProperty("prism.dirtyopts", "false");
        // JavaFX warns on the terminal that it is on the class path, which is where Isobar means it to be.
        java.util.logging.Logger javaFx = java.util.logging.Logger.getLogger("javafx");
        javaFx.setLevel(java.util.logging.Level.SEVERE);
        Platform.startup(() -> javaFx.setLevel(null));
    }
}
