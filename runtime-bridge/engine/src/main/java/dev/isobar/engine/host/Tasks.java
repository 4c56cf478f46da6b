package dev.isobar.engine.host;

import dev.isobar.api.Notes;
import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import dev.isobar.api.Task;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.StateException;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.store.DiskStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Describes a Storm task to the source, step or sink that it hosts, and finds its checkpoints. */
public final class Tasks {

    private Tasks() {}

    /** {@code run} is the run in which the card last started without state: the current run, if it has no checkpoints. */
    public static Task of(TopologyContext context, Secrets secrets, String run) {
        return of(HostedCard.of(context), secrets, run);
    }

    static Task of(HostedCard card, Secrets secrets, String run) {
        TopologyContext context = card.context();
        return new Task(
                run,
                card.id(),
                context.getThisTaskIndex(),
                count(context),
                secrets,
                Objects.equals(context.getConf().get(ConfigKeys.SANDBOX), true),
                Optional.of(notes(context)));
    }

    public static Notes notes(TopologyContext context) {
        return new Notes(Environment.of(context).workerFolder());
    }

    static int count(TopologyContext context) {
        return context.getComponentTasks(context.getThisComponentId()).size();
    }

    public static KeyGroups keyGroups(TopologyContext context) {
        return KeyGroups.ofTask(context.getThisTaskIndex(), count(context));
    }

    /** Opens the task's checkpoints. The connection to the store stays open for as long as the worker runs. */
    public static Checkpoints checkpoints(StateStore store, TopologyContext context, Secrets secrets)
            throws IOException {
        Environment environment = Environment.of(context);
        StateStore.Connection connection = resolved(store, context).connect(secrets);
        try {
            return Checkpoints.find(
                    connection,
                    context,
                    new Checkpoints.Worker(
                            notes(context), environment::millis, environment::random, environment::gather));
        } catch (IOException e) {
            try (connection) {
                throw e;
            }
        }
    }

    private static StateStore resolved(StateStore store, TopologyContext context) throws StateException {
        try {
            return store instanceof DiskStore disk
                    ? disk.resolve(context.getConf(), isOnSeveralMachines(context))
                    : store;
        } catch (IOException e) {
            throw new StateException(String.valueOf(e.getMessage()));
        }
    }

    private static boolean isOnSeveralMachines(TopologyContext context) {
        if (context.getTaskToNodePort() == null || context.getNodeToHost() == null) {
            return false;
        }
        Map<Integer, NodeInfo> places =
                Objects.requireNonNullElse(context.getTaskToNodePort().get(), Map.of());
        Map<String, String> hosts =
                Objects.requireNonNullElse(context.getNodeToHost().get(), Map.of());
        return places.values().stream()
                        .map(place -> hosts.getOrDefault(place.get_node(), place.get_node()))
                        .distinct()
                        .count()
                > 1;
    }

    /**
     * The secrets of a task, given those that it has so far. They stay one object, so that all that the task has opened
     * sees the renewal. Storm hands over null where a topology has no credentials.
     */
    public static Secrets renewed(@Nullable Secrets soFar, @Nullable Map<String, String> credentials) {
        Secrets secrets = soFar == null ? new Secrets(Map.of()) : soFar;
        Map<String, String> renewed = new HashMap<>(Objects.requireNonNullElse(credentials, Map.of()));
        // It is no secret, and every error's text would be searched for it.
        renewed.remove(RedriveRequest.CREDENTIAL);
        secrets.renew(renewed);
        return secrets;
    }
}
