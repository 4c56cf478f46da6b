package dev.isobar.api;

import java.util.Optional;

/**
 * The task that a source, step or sink runs in.
 *
 * @param run the id of the run in which this card last started clean. It lasts for as long as its state is carried
 * @param index this task's number among the component's {@code count} tasks, from 0
 * @param trial whether it runs in the sandbox or outside Storm, where it must take nothing from production's queues
 * @param notes empty outside Storm
 */
public record Task(
        String run, String component, int index, int count, Secrets secrets, boolean trial, Optional<Notes> notes) {
    /** A task that runs outside Storm. */
    public Task(String run, String component, int index, int count, Secrets secrets) {
        this(run, component, index, count, secrets, true, Optional.empty());
    }

    /** The only task of a component that runs outside Storm, as in a check. */
    public static Task alone(String run) {
        return new Task(run, "", 0, 1, Secrets.NONE);
    }
}
