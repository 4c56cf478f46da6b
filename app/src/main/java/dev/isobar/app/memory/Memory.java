package dev.isobar.app.memory;

import dev.isobar.workflows.Home;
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

/** One window's share of what is kept in the home folder. A thread of its own writes, in the order asked. */
public final class Memory implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Memory.class);
    private static final int CLOSING_SECONDS = 20;

    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private final Path file;
    private final Drafts drafts;
    private final ObjectProperty<Remembered> remembered;

    /** Reads the disk, so make it before the window. */
    public Memory(Home home) {
        file = home.window();
        drafts = new Drafts(home.drafts(), writer);
        Remembered found = Remembered.NOTHING;
        try {
            found = read();
        } catch (IOException | InvalidPathException e) {
            LOG.warn("Cannot read how the window was left", e);
        }
        remembered = new SimpleObjectProperty<>(
                found.withRecent(found.recent().stream().filter(Files::exists).toList()));
    }

    public ObservableValue<Remembered> remembered() {
        return remembered;
    }

    public Drafts drafts() {
        return drafts;
    }

    public void opened(Path topology) {
        change(before -> before.opened(topology));
    }

    /** The change is made to the file as it is then, which keeps what another window has put there. */
    public void change(UnaryOperator<Remembered> change) {
        remembered.set(change.apply(remembered.get()));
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

    private Remembered read() throws IOException {
        return Files.exists(file) ? Remembered.of(PropertyFile.read(file)) : Remembered.NOTHING;
    }
}
