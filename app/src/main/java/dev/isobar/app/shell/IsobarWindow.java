package dev.isobar.app.shell;

import dev.isobar.app.canvas.diagram.Diagrams;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.kit.theme.SystemTheme;
import dev.isobar.app.kit.theme.Toolkit;
import dev.isobar.app.shell.settings.WindowStore;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.Samples;
import java.io.IOException;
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
        Thread reader = new Thread(() -> project.ifPresent(IsobarWindow::readAhead), "isobar-read-ahead");
        reader.setDaemon(true);
        reader.start();
        Toolkit.start();
        try (Workflows workflows = Workflows.ofThisUser();
                WindowStore windowStore = new WindowStore(Home.ofThisUser())) {
            CompletableFuture<Void> fonts = CompletableFuture.runAsync(Appearance::loadFonts);
            boolean isDark = dark.join();
            Runnable showWindow = () -> {
                Appearance.useTheme(windowStore.settings().getValue().theme(), isDark);
                Stage stage = new Stage();
                stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> closed.complete(null));
                Thread.currentThread()
                        .setUncaughtExceptionHandler((thread, failure) -> LOG.error("The window met a fault", failure));
                WindowEnvironment environment = new WindowEnvironment(
                        workflows,
                        windowStore,
                        FileChoosers.of(stage),
                        Desktop.system(),
                        workingFolder,
                        samples,
                        isDark);
                Workbench workbench = new Workbench(stage, environment);
                fonts.join();
                workbench.start(project);
            };
            CompletableFuture.runAsync(showWindow, Platform::runLater).join();
            closed.join();
        } finally {
            Platform.exit();
        }
    }

    /** Reads the project once while JavaFX starts, only to load the classes that opening it needs. */
    private static void readAhead(Path path) {
        try {
            Project project = Project.at(path);
            Topology topology = TopologyFile.read(project.topologies().get(0)).topology();
            Diagrams.of(Checker.check(topology, Bindings.defaults(project.folder())));
            TopologyFile.spell(topology);
        } catch (IOException e) {
            LOG.debug("The window will say so", e);
        }
    }
}
