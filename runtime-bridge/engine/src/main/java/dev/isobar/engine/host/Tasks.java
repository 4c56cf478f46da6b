package dev.isobar.engine.host;

import dev.isobar.api.Notes;
import dev.isobar.api.Secrets;
import dev.isobar.api.Task;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ConfigUtils;
import org.jspecify.annotations.Nullable;

/** Describes a Storm task to the source, step or sink that it hosts. */
public final class Tasks {
    private static final String SANDBOX_SETTING = "isobar.sandbox";

    private Tasks() {}

    public static Task of(TopologyContext context, Secrets secrets) {
        return of(Card.of(context), secrets);
    }

    static Task of(Card card, Secrets secrets) {
        TopologyContext context = card.context();
        return new Task(
                context.getStormId(),
                card.id(),
                context.getThisTaskIndex(),
                context.getComponentTasks(context.getThisComponentId()).size(),
                secrets,
                Objects.equals(context.getConf().get(SANDBOX_SETTING), true),
                Optional.of(new Notes(workerFolder(context))));
    }

    /** Where this worker's log is. */
    static Path workerFolder(TopologyContext context) {
        return Path.of(
                // Only a supervisor sets the property, so local mode lacks it.
                Objects.requireNonNullElseGet(
                        System.getProperty("workers.artifacts"),
                        () -> ConfigUtils.workerArtifactsRoot(context.getConf())),
                context.getStormId(),
                context.getThisWorkerPort().toString());
    }

    /** Storm hands over null where a topology was submitted with no credentials. */
    public static Secrets secrets(@Nullable Map<String, String> credentials) {
        return credentials == null ? Secrets.NONE : new Secrets(credentials);
    }
}
