package dev.isobar.app.window;

import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.look.Appearance;
import dev.isobar.app.look.SystemTheme;
import dev.isobar.app.look.Toolkit;
import dev.isobar.app.memory.Memory;
import dev.isobar.app.run.Home;
import dev.isobar.app.run.Runner;
import dev.isobar.app.run.Samples;
import dev.isobar.cluster.alert.Desktop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts JavaFX and shows the window. */
public final class IsobarWindow {
    private static final Logger LOG = LoggerFactory.getLogger(IsobarWindow.class);

    private IsobarWindow() {}

    /** Blocks until the window has closed and the sandbox has ended. */
    public static void open(Optional<Path> project) {
        Path here = Path.of("").toAbsolutePath();
        Path workingFolder =
                Files.isWritable(here) && here.getParent() != null ? here : Path.of(System.getProperty("user.home"));
        Optional<Samples> samples = Samples.ofLauncher(Home.ofThisUser());
        CompletableFuture<Boolean> dark = CompletableFuture.supplyAsync(SystemTheme::isDark);
        CompletableFuture<Void> closed = new CompletableFuture<>();
        Toolkit.start();
        try (Runner runner = new Runner(Home.ofThisUser());
                Memory memory = new Memory(Home.ofThisUser())) {
            Appearance.loadFonts();
            boolean isDark = dark.join();
            CompletableFuture.runAsync(
                            () -> {
                                Stage stage = new Stage();
                                stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> closed.complete(null));
                                Thread.currentThread()
                                        .setUncaughtExceptionHandler(
                                                (thread, failure) -> LOG.error("The window met a fault", failure));
                                new Workbench(
                                                stage,
                                                new Surroundings(
                                                        runner,
                                                        memory,
                                                        FileChoosers.of(stage),
                                                        Desktop.system(),
                                                        workingFolder,
                                                        samples,
                                                        isDark))
                                        .show(project);
                                Rehearsal.ifAsked(stage);
                            },
                            Platform::runLater)
                    .join();
            closed.join();
        } finally {
            Platform.exit();
        }
    }
}
