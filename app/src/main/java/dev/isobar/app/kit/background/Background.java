package dev.isobar.app.kit.background;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs work on other threads, and hands each outcome to the JavaFX thread. */
public final class Background implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "isobar-background");
        thread.setDaemon(true);
        return thread;
    });

    /** Work under way. */
    public interface Job {
        Job NONE = () -> {};

        /** Interrupts the work. Neither of its callbacks is called afterwards. */
        void cancel();
    }

    /** Calls {@code done} with the result, or {@code failed} with a message for the user. */
    public <T> Job run(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        if (threads.isShutdown()) {
            return Job.NONE;
        }
        AtomicBoolean cancelled = new AtomicBoolean();
        Future<?> future = threads.submit(() -> {
            Runnable outcome = attempt(work, done, failed);
            Platform.runLater(() -> {
                if (!cancelled.get() && !threads.isShutdown()) {
                    outcome.run();
                }
            });
        });
        return () -> {
            cancelled.set(true);
            future.cancel(true);
        };
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static <T> Runnable attempt(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        try {
            T result = work.call();
            return () -> done.accept(result);
        } catch (RuntimeException | Error unexpected) {
            LOG.error("Background work failed", unexpected);
            return () -> failed.accept(unexpected.toString());
        } catch (NoSuchFileException e) {
            return () -> failed.accept(e.getFile() + ": there is no such file or folder");
        } catch (AccessDeniedException e) {
            return () -> failed.accept(e.getFile() + ": permission is denied");
        } catch (Exception e) {
            return () -> failed.accept(Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }
}
