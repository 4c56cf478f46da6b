package dev.isobar.workflows.sandbox;

import static java.util.Objects.requireNonNull;

import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The one sandbox of this process. It starts when first wanted, and again if it has died. */
public final class SandboxOnDemand implements AutoCloseable {
    private final Path folder;
    private final ExecutorService starter = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "isobar-sandbox-start");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable Future<Sandbox> start;
    private @Nullable Sandbox sandbox;

    public SandboxOnDemand(Path folder) {
        this.folder = folder;
    }

    /** Empty while it is not up. Never blocks. */
    public synchronized Optional<Sandbox> running() {
        return Optional.ofNullable(sandbox).filter(Sandbox::isAlive);
    }

    /** Waits until it is up. An interrupt ends the wait, and the start goes on for the next caller. */
    public Sandbox get() throws WorkflowException, InterruptedException {
        try {
            return starting().get();
        } catch (ExecutionException e) {
            throw new WorkflowException(
                    String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
        }
    }

    /** Closes the current sandbox, even if it is already dying, so that the next caller gets a new one. */
    public void end() {
        swap(null).ifPresent(Sandbox::close);
    }

    synchronized Future<Sandbox> starting() {
        if (start == null || (start.isDone() && running().isEmpty())) {
            start = starter.submit(this::replace);
        }
        return start;
    }

    private Sandbox replace() throws IOException, InterruptedException {
        end();
        Sandbox started = Sandbox.start(folder);
        swap(started);
        return started;
    }

    private synchronized Optional<Sandbox> swap(@Nullable Sandbox next) {
        Optional<Sandbox> last = Optional.ofNullable(sandbox);
        sandbox = next;
        return last;
    }

    @Override
    public void close() {
        starter.shutdownNow();
        try {
            starter.awaitTermination(30, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        end();
    }
}
