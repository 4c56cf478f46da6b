package dev.isobar.workflows.compiled;

import dev.isobar.cluster.reading.StreamId;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What Trident, the Stream API and Storm's checkpoints add to a topology for their own use. They are recognized by
 * their names.
 */
public final class FrameworkComponents {
    static final String CHECKPOINT_SPOUT = "$checkpointspout";
    static final String CHECKPOINT_STREAM = "$checkpoint";
    private static final String MASTER = "$mastercoord-";
    private static final Pattern SIGNAL = Pattern.compile("\\$coord-.*|\\$commit|\\$success|.*__punctuation");

    private FrameworkComponents() {}

    /** Whether a stream only keeps batches, windows or checkpoints in step. Its wires would hide those that carry data. */
    public static boolean isSignal(StreamId id) {
        return SIGNAL.matcher(id.stream()).matches()
                || (id.stream().equals(CHECKPOINT_STREAM) && !id.component().equals(CHECKPOINT_SPOUT));
    }

    public static boolean isTrident(Collection<String> ids) {
        return ids.stream().anyMatch(id -> id.startsWith(MASTER));
    }

    /** What to call a component that Storm has added or renamed. */
    public static Optional<String> kind(String id, boolean inTrident) {
        if (id.equals(CHECKPOINT_SPOUT)) {
            return Optional.of("Storm's checkpoints");
        }
        if (!inTrident) {
            return Optional.empty();
        }
        if (id.startsWith("$")) {
            return Optional.of(id.startsWith(MASTER) ? "Trident's batches" : "Trident coordinator");
        }
        return Optional.of(id.matches("b-\\d+.*") ? "Trident bolt" : "Trident spout");
    }
}
