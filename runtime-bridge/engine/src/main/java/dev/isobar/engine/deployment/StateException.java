package dev.isobar.engine.deployment;

import java.io.IOException;

/** A task cannot safely continue with the state that it finds, and retrying will not help. */
public final class StateException extends IOException {
    public StateException(String message) {
        super(message);
    }

    /** The {@code StateException} that this failure wraps, as {@link #fatal} does, or else the failure itself. */
    public static Throwable unwrap(Throwable failure) {
        return failure.getCause() instanceof StateException refusal ? refusal : failure;
    }

    /** An error to throw that ends the worker, so that the topology does not look healthy. */
    public Error fatal() {
        return new Error(getMessage(), this);
    }
}
