package dev.isobar.engine.deployment;

import java.util.Optional;

/**
 * The version of one task's partition. Every write names the version that it replaces, so a process that has been fenced
 * off, or that finds an older copy of the store, can change nothing.
 *
 * @param checkpoint the number of checkpoints saved; 0 until the inherited state is fully copied
 * @param holder a random name of the process that may write, or "sealed"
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
