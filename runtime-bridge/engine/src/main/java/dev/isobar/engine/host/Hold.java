package dev.isobar.engine.host;

import java.util.OptionalLong;

/**
 * Keeps a lane's floor where it was while a part of its input is behind, and until that part's first record is acked.
 * A window learns of a part only from its records, and would otherwise close without them.
 */
final class Hold {
    private final long maxLead;
    private boolean awaiting;
    private long heldAt;
    private long until;

    /** Steps remember each record above the floor, so it is held for no more than {@code maxLead} of them. */
    Hold(long maxLead) {
        this.maxLead = maxLead;
    }

    boolean isAwaiting() {
        return awaiting;
    }

    /** Takes the lane's true floor, and the number of its next record. */
    void change(boolean partBehind, long floor, long next) {
        if (partBehind) {
            heldAt = floor(floor, next).orElse(floor);
        } else {
            until = next;
        }
        awaiting = partBehind;
    }

    /** The floor to tell in place of the true one, if any. */
    OptionalLong floor(long floor, long next) {
        return (awaiting || floor < until) && next - heldAt < maxLead ? OptionalLong.of(heldAt) : OptionalLong.empty();
    }
}
