package dev.isobar.compiler.simulation;

/** A part of the protocol that a schedule can defeat from outside, to show that the comparison notices. */
enum Safeguard {
    /** Off, the transport gives each replay an id that no filter has seen. */
    REPLAY_FILTER,

    /** Off, the store ignores the expected version, and the sinks who has claimed a name. */
    FENCING
}
