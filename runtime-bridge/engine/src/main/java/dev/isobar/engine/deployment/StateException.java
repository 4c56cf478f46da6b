package dev.isobar.engine.deployment;

import java.io.IOException;

/** A task must not go on with the state that it finds, and trying again cannot help. */
public final class StateException extends IOException {
    private static final long serialVersionUID = 1;

    public StateException(String message) {
        super(message);
    }

    /** What to report of a failure: the refusal that it wraps, as {@link #fatal} does, or else itself. */
    public static Throwable unwrap(Throwable failure) {
        return failure.getCause() instanceof StateException refusal ? refusal : failure;
    }

    /** Ends the worker, as an exception in an executor does, so that the topology does not look healthy. */
    public Error fatal() {
        return new Error(getMessage(), this);
    }
}
