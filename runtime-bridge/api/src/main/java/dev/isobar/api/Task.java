package dev.isobar.api;

import java.util.Optional;

/**
 * Describes the task that a source, step or sink runs in.
 *
 * @param run the id of the run in which this component last started without state. It stays the same across redeploys that
 *     carry the state over
 * @param component the component's name
 * @param index this task's number among the component's {@code count} tasks, from 0
 * @param trial whether this is a trial run, in the sandbox or outside Storm, which must not consume from production's
 *     queues
 * @param notes empty outside Storm
 */
@PublicApi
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
