package dev.isobar.components.feed;

import java.io.IOException;
import java.util.Optional;

/** A server has answered a feed's request with a status, and not with a stream. */
final class RefusedHandshake extends IOException {
    private static final long serialVersionUID = 1;

    private final int status;

    RefusedHandshake(int status, Optional<String> location) {
        // A query may repeat the request's secrets.
        super(location.filter(any -> status / 100 == 3)
                .map(target -> "it redirects to %s with HTTP status %d. Use that address, if it may have the token"
                        .formatted(target.replaceFirst("(?s)[?#].*", ""), status))
                .orElse("it answers with HTTP status " + status));
        this.status = status;
    }

    /** Whether the server seems not to have the stream, as opposed to refusing this client. */
    boolean mayBeElsewhere() {
        return status / 100 == 3 || status == 404 || status == 502;
    }
}
