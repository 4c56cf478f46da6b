package dev.isobar.engine.deployment;

import java.util.Optional;

/**
 * The version of one task's partition in the store. Every write names the version that it replaces, so whoever has been
 * taken over, or finds an older copy, can change nothing.
 *
 * @param checkpoint how many have been saved; 0 until the partition has all that it inherits
 * @param holder a random name for the process that may write, or that the partition is sealed
 */
record PartitionVersion(long checkpoint, String holder) {
    private static final String SEALED = "sealed";

    static PartitionVersion of(Optional<String> text) {
        return text.map(known -> known.split("\\.", 2))
                .map(parts -> new PartitionVersion(Long.parseLong(parts[0]), parts[1]))
                .orElse(new PartitionVersion(0, ""));
    }

    PartitionVersion sealed() {
        return new PartitionVersion(checkpoint, SEALED);
    }

    boolean isSealed() {
        return holder.equals(SEALED);
    }

    boolean hasCheckpoint() {
        return checkpoint > 0;
    }

    String text() {
        return checkpoint + "." + holder;
    }
}
