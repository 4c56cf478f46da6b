package dev.isobar.compiler.simulation;

/** What can happen in a schedule. The chance is for each tuple, ack or call; those with none are planned by the schedule. */
enum Fault {
    LOST_TUPLE(0.01),
    DELAYED_TUPLE(0.01),
    REORDERED_TUPLE(0.05),
    LOST_ACK(0.01),
    DELAYED_ACK(0.01),
    SLOW_CALL(0.05),
    STALLED_CALL(0.004),
    FAILED_CALL(0.02),
    KILL_BEFORE_WRITE(0.004),
    KILL_AFTER_WRITE(0.004),
    FAILURE_AFTER_WRITE(0.03),
    WRITE_AFTER_FAILURE(0.02),
    KILLED_WORKER(0),
    FULL_STATE(0),
    STORE_OUTAGE(0),
    SINK_OUTAGE(0),
    SOURCE_OUTAGE(0),
    LOOKUP_OUTAGE(0),
    ZOMBIE_WORKER(0),
    ZOMBIE_RUN(0),
    LATE_RESTART(0),
    REBALANCE(0),
    REDEPLOY_WITH_DRAIN(0),
    REDEPLOY_WITHOUT_DRAIN(0),
    REDEPLOY_WHILE_STARTING(0),
    RESCALE(0),
    RENAMED_CARD(0),
    ADDED_CARD(0),
    ROLLBACK(0),
    ROLLBACK_OF_DAMAGE(0),
    RECORD_FROM_THE_FUTURE(0),
    FLUSH(0),
    REDRIVE(0),
    /** No fault, but like one it is in half of the schedules, which must give the same results as the others. */
    BUNDLE(0);

    final double chance;

    Fault(double chance) {
        this.chance = chance;
    }
}
