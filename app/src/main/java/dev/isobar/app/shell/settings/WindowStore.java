package dev.isobar.app.shell.settings;

import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.design.drafts.PropertyFile;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores one window's settings and drafts in the home folder. Writes are made in order, on a background thread. */
public final class WindowStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WindowStore.class);
    private static final int CLOSING_SECONDS = 20;

    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private final Path file;
    private final Drafts drafts;
    private final ObjectProperty<WindowSettings> settings;

    /** Reads the disk, so make it before the window. */
    public WindowStore(Home home) {
        file = home.window();
        drafts = new Drafts(home.drafts(), writer);
        WindowSettings found = WindowSettings.NOTHING;
        try {
            found = read();
        } catch (IOException | InvalidPathException e) {
            LOG.warn("Cannot read how the window was left", e);
        }
        settings = new SimpleObjectProperty<>(
                found.withRecent(found.recent().stream().filter(Files::exists).toList()));
    }

    public ObservableValue<WindowSettings> settings() {
        return settings;
    }

    public Drafts drafts() {
        return drafts;
    }

    public void opened(Path topology) {
        change(before -> before.opened(topology));
    }

    /** Rereads the file before applying the change, so that another window's changes are not lost. */
    public void change(UnaryOperator<WindowSettings> change) {
        settings.set(change.apply(settings.get()));
        if (!writer.isShutdown()) {
            writer.execute(() -> {
                try {
                    PropertyFile.write(file, change.apply(read()).toProperties());
                } catch (IOException | InvalidPathException e) {
                    LOG.warn("Cannot remember how the window was left", e);
                }
            });
        }
    }

    /** Waits for what is still to be written. */
    @Override
    public void close() {
        writer.execute(drafts::release);
        writer.shutdown();
        try {
            writer.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private WindowSettings read() throws IOException {
        return Files.exists(file) ? WindowSettings.of(PropertyFile.read(file)) : WindowSettings.NOTHING;
    }
}
