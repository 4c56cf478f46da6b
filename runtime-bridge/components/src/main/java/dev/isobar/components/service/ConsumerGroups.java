package dev.isobar.components.service;

import dev.isobar.api.RunId;
import dev.isobar.api.Task;

/**
 * Names consumer groups. Each trial run gets a new group, so that it consumes nothing from production and starts clean, as
 * its state does.
 */
public final class ConsumerGroups {
    private ConsumerGroups() {}

    public static String of(String group, Task task) {
        String user = System.getProperty("user.name").replaceAll("\\W", "_");
        return task.trial() ? group + "-sandbox-" + user + "-" + task.run() : group;
    }

    /** Whether {@code other} is left from an earlier run of this topology, by this user. */
    public static boolean isOfEarlierTrial(String other, String group, Task task) {
        String own = of(group, task);
        return task.trial()
                && !other.equals(own)
                && RunId.parse(other).topology().equals(RunId.parse(own).topology());
    }
}
