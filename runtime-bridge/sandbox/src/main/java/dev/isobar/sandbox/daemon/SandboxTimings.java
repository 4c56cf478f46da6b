package dev.isobar.sandbox.daemon;

/** How often the sandbox's Storm schedules, launches and reports. */
public enum SandboxTimings {
    /** Every second, and with exact counts. */
    QUICK,
    /** As Storm ships, to compare with. */
    STOCK
}
