package dev.isobar.components.probe.protocol;

import java.io.IOException;
import java.util.List;

/**
 * The cards whose state one worker can be asked about.
 *
 * @param secret goes into the digest of a {@link StateQuery}'s key. It is random, and lasts as long as the worker
 */
public record StateIndex(String launch, String secret, List<Card> cards) {
    private static final int VERSION = 1;

    /** A stateful card, and the fields of its key. */
    public record Card(String id, List<String> key) {}

    /** Throws {@link NewerFormatException} for an index in a newer format. */
    public static StateIndex parse(String json) throws IOException {
        return RecordJson.read(json, StateIndex.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
