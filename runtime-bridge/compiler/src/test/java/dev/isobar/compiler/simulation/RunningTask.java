package dev.isobar.compiler.simulation;

import dev.isobar.engine.host.Environment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.Grouping;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.TopologyContext;

/** A spout or bolt in its executor. */
abstract class RunningTask {
    final Worker worker;
    final Run run;
    final World world;
    final int id;
    final String component;
    final WorkerThread executor;
    TopologyContext context;

    private final Map<String, List<Subscriber>> subscribers = new HashMap<>();
    private final List<WorkerThread.Action> early = new ArrayList<>();
    private ICredentialsListener listener;
    private boolean started;

    private record Subscriber(List<Integer> tasks, Grouping grouping, CustomStreamGrouping grouper) {}

    RunningTask(Worker worker, int id) {
        this.worker = worker;
        this.run = worker.run;
        this.world = run.world;
        this.id = id;
        this.component = run.component(id);
        this.executor = new WorkerThread(worker);
    }

    abstract void open(Object spoutOrBolt, Map<String, Object> config);

    final void start() {
        executor.run(() -> {
            context = run.context(worker, id);
            context.setTaskData(Environment.TASK_DATA, new TaskEnvironment(worker));
            context.getThisTargets()
                    .forEach((stream, targets) -> new TreeMap<>(targets)
                            .forEach((target, grouping) -> subscribers
                                    .computeIfAbsent(stream, unused -> new ArrayList<>())
                                    .add(subscriber(stream, target, grouping))));
            Object spoutOrBolt = StandIns.read(run.build.serialized(component), worker);
            if (spoutOrBolt instanceof ICredentialsListener listening) {
                listener = listening;
                listener.setCredentials(run.credentials());
            }
            open(spoutOrBolt, run.config(component));
            started = true;
            early.forEach(executor::run);
        });
    }

    final void renewCredentials() {
        if (listener != null) {
            executor.run(() -> listener.setCredentials(run.credentials()));
        }
    }

    /** As in Storm, what arrives before a task is open waits in its queue. */
    final void enqueue(WorkerThread.Action action) {
        if (started) {
            executor.run(action);
        } else {
            early.add(action);
        }
    }

    /** Storm's own shuffle has a random source that cannot be seeded. */
    private Subscriber subscriber(String stream, String target, Grouping grouping) {
        List<Integer> tasks = context.getComponentTasks(target);
        boolean shuffles = grouping.is_set_shuffle() || grouping.is_set_local_or_shuffle() || grouping.is_set_none();
        return new Subscriber(
                tasks,
                grouping,
                shuffles || grouping.is_set_direct()
                        ? null
                        : GrouperFactory.mkGrouper(
                                context,
                                component,
                                stream,
                                context.getThisOutputFields(stream),
                                grouping,
                                tasks,
                                context.getConf()));
    }

    final List<Integer> targets(String stream, List<Object> values) {
        List<Integer> targets = new ArrayList<>();
        for (Subscriber subscriber : subscribers.getOrDefault(stream, List.of())) {
            if (subscriber.grouping().is_set_direct()) {
                throw new IllegalArgumentException("A plain emit on the direct stream " + stream);
            } else if (subscriber.grouper() == null) {
                targets.add(subscriber
                        .tasks()
                        .get(world.random.nextInt(subscriber.tasks().size())));
            } else {
                targets.addAll(subscriber.grouper().chooseTasks(id, values));
            }
        }
        return targets;
    }

    final List<Integer> directTarget(String stream, int task) {
        return subscribers.getOrDefault(stream, List.of()).stream()
                        .anyMatch(subscriber -> subscriber.tasks().contains(task))
                ? List.of(task)
                : List.of();
    }

    public final void reportError(Throwable error) {
        worker.report(error);
    }

    public final void flush() {}
}
