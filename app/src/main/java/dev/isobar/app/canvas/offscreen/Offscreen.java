package dev.isobar.app.canvas.offscreen;

import dev.isobar.app.canvas.DiagramImage;
import dev.isobar.app.canvas.diagram.Diagrams;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.kit.theme.Toolkit;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.layout.CardSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;

/** Renders the canvas on headless JavaFX. JavaFX cannot restart, so a process can do this only once. */
public final class Offscreen {
    private Offscreen() {}

    /** In the light theme. */
    public static void writePng(Topology topology, Bindings bindings, Path file) throws IOException {
        Topology placed = Edits.layOutUnplaced(CardSize.LAYOUT).apply(topology);
        Folding folding =
                new Folding(Diagrams.of(Checker.check(placed, bindings)), GroupOutline.of(placed), Optional.empty());
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        Toolkit.start();
        try {
            Appearance.loadFonts();
            CompletableFuture.supplyAsync(
                            () -> new DiagramImage(folding, new Appearance(false)::dress), Platform::runLater)
                    .join()
                    .writePng(file);
        } finally {
            Platform.exit();
        }
    }
}
