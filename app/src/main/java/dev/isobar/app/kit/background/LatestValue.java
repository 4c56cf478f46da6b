package dev.isobar.app.kit.background;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Hands values from any thread to the JavaFX thread. A value still waiting when a newer one comes is dropped. */
public final class LatestValue<T> implements Consumer<T> {
    private final AtomicReference<@Nullable T> waiting = new AtomicReference<>();
    private final Consumer<T> receiver;

    public LatestValue(Consumer<T> receiver) {
        this.receiver = receiver;
    }

    @Override
    public void accept(T value) {
        if (waiting.getAndSet(value) == null) {
            Platform.runLater(() -> receiver.accept(requireNonNull(waiting.getAndSet(null))));
        }
    }
}
