package dev.isobar.engine.host;

import dev.isobar.components.probe.protocol.Rejection;
import org.jspecify.annotations.Nullable;

/** Reports a {@link Rejection} to Storm. The IDE recognises it by the simple name of this class. */
public final class RejectedRecord extends Exception {
    RejectedRecord(Rejection rejection, @Nullable Throwable cause) {
        super(rejection.message(), cause, true, false);
    }
}
