package dev.isobar.engine.deployment;

import java.io.IOException;

/** A task must not go on with the state that it finds, and trying again cannot help. */
public final class StateException extends IOException {
    private static final long serialVersionUID = 1;

    public StateException(String message) {
        super(message);
    }

    /** Ends the worker, as an exception in an executor does, so that the topology does not look healthy. */
    public Error fatal() {
        return new Error(getMessage(), this);
    }
}
