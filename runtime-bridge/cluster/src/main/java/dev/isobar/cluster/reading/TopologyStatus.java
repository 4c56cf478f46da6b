package dev.isobar.cluster.reading;

import java.util.Arrays;

/** Nimbus's status of a topology. It stays {@code ACTIVE} while workers crash. */
public enum TopologyStatus {
    ACTIVE,
    INACTIVE,
    REBALANCING,
    KILLED,
    UNKNOWN;

    /** The status with this name in Storm, or {@code UNKNOWN}. */
    public static TopologyStatus named(String name) {
        return Arrays.stream(values())
                .filter(status -> status.name().equals(name))
                .findFirst()
                .orElse(UNKNOWN);
    }
}
