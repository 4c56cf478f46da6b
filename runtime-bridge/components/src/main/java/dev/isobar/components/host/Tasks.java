package dev.isobar.components.host;

import dev.isobar.components.step.Secrets;
import dev.isobar.components.step.Task;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Describes a Storm task to the source, step or sink that it hosts. */
final class Tasks {
    private Tasks() {}

    static Task of(TopologyContext context, Secrets secrets) {
        String component = context.getThisComponentId();
        return new Task(
                context.getStormId(),
                component,
                context.getThisTaskIndex(),
                context.getComponentTasks(component).size(),
                secrets);
    }

    /** Storm hands over null where a topology was submitted with no credentials. */
    static Secrets secrets(@Nullable Map<String, String> credentials) {
        return credentials == null ? Secrets.NONE : new Secrets(credentials);
    }
}
