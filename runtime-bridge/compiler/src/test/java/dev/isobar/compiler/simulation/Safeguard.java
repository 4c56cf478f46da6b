package dev.isobar.compiler.simulation;

import java.util.Set;

/** A part of the protocol that a schedule can defeat from outside, to show that the comparison notices. */
enum Safeguard {
    /** Off, the transport gives each replay an id that no filter has seen. */
    REPLAY_FILTER(Fault.LOST_ACK),

    /** Off, the store ignores the expected version, and the sinks who has claimed a name. */
    FENCING(Fault.ZOMBIE_WORKER, Fault.LATE_RESTART, Fault.SLOW_CALL),

    /** Off, the transport hides from the cards downstream which record has become a dead letter. */
    ANNOUNCED_LETTERS(Fault.LOST_ACK, Fault.BUNDLE);

    /** The faults under which it matters most. */
    @SuppressWarnings("ImmutableEnumChecker") // Set.of() makes one that cannot be changed.
    final Set<Fault> faults;

    Safeguard(Fault... faults) {
        this.faults = Set.of(faults);
    }
}
