package dev.isobar.compiler.simulation;

import dev.isobar.api.Task;
import dev.isobar.engine.deployment.Resumption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;

/** One submit of a build: its tasks, the workers that they are dealt to, and the supervisors that restart those. */
final class Run {
    static final int TIMEOUT_MILLIS = 3_000;
    static final int ACKER_TASK = 1;

    final World world;
    final CompiledDrawing build;
    final String id;
    final Transport transport;
    final Acker acker;

    private final Map<String, Object> config;
    private final Map<String, Map<String, Object>> configs = new HashMap<>();
    private final StormMetricRegistry metrics = new StormMetricRegistry();
    private final Map<Integer, String> components = new TreeMap<>(Map.of(ACKER_TASK, "__acker"));
    private final Map<String, List<Integer>> tasks = new HashMap<>(Map.of("__acker", List.of(ACKER_TASK)));
    private final Map<Integer, Worker> assigned = new TreeMap<>();
    private final List<Worker> zombies = new ArrayList<>();
    private final Map<String, Long> doneOffsets = new HashMap<>();
    private Map<String, String> credentials = Map.of();
    private List<List<Integer>> slots;
    private boolean active = true;
    private boolean killed;
    private long busyAt;
    private boolean begun;
    private boolean last;

    Run(World world, CompiledDrawing build, int number, Resumption resumption) {
        this.world = world;
        this.build = build;
        this.id = "simulated-%d-%d"
                .formatted(number, Timeline.START.plusMillis(world.time.now()).getEpochSecond());
        this.config = new HashMap<>(build.config());
        config.putAll(resumption.config());
        config.put(Config.STORM_ID, id);
        config.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, world.random.nextInt(4) == 0 ? 5 : 1_000);
        build.taskCounts().forEach((component, count) -> {
            tasks.put(
                    component,
                    IntStream.rangeClosed(components.size() + 1, components.size() + count)
                            .boxed()
                            .toList());
            tasks.get(component).forEach(task -> components.put(task, component));
        });
        this.transport = new Transport(this, components.size());
        this.acker = new Acker(transport);
        world.note("%s is submitted: %s, %s".formatted(id, build.edition(), resumption));
        assign();
    }

    /** Deals the tasks to new workers, as a submit and a rebalance do. */
    void assign() {
        List<List<Integer>> dealt = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(1 + world.random.nextInt(3))
                .toList();
        components
                .keySet()
                .forEach(task -> dealt.get(world.random.nextInt(dealt.size())).add(task));
        slots = dealt;
        List.copyOf(assigned.values()).forEach(worker -> dismiss(worker, 0));
        IntStream.range(0, dealt.size()).forEach(this::startSoon);
    }

    private void startSoon(int slot) {
        List<List<Integer>> assignment = slots;
        world.time.after(100 + world.random.nextInt(1_200), () -> {
            if (!killed && slots.equals(assignment) && !assigned.containsKey(slot)) {
                assigned.put(slot, new Worker(this, slot, slots.get(slot)));
            }
        });
    }

    void died(Worker worker) {
        zombies.remove(worker);
        if (assigned.remove(worker.slot, worker)) {
            startSoon(worker.slot);
        }
    }

    /** Takes a worker's tasks from it. It goes on with them for a while, since it does not know. */
    private void dismiss(Worker worker, long lingerMillis) {
        assigned.remove(worker.slot, worker);
        if (lingerMillis == 0) {
            worker.die("stopped");
        } else {
            zombies.add(worker);
            world.time.after(lingerMillis, () -> worker.die("the zombie is stopped"));
        }
    }

    Optional<Worker> anyWorker() {
        return assigned.values().stream()
                .skip(world.random.nextInt(Math.max(1, assigned.size())))
                .findFirst();
    }

    /** Nimbus takes a worker for dead, and has another started. */
    void replace(Worker worker, long lingerMillis) {
        world.note(worker + " becomes a zombie");
        dismiss(worker, lingerMillis);
        startSoon(worker.slot);
    }

    /** A supervisor that is out of touch starts a worker again, even one of a run that has been killed. */
    void startZombie(long lingerMillis) {
        int slot = world.random.nextInt(slots.size());
        Worker zombie = new Worker(this, slot, slots.get(slot));
        world.note(zombie + " starts late, as a zombie");
        dismiss(zombie, lingerMillis);
    }

    Map<String, String> credentials() {
        return credentials;
    }

    /** Each worker finds the latest credentials at its next poll, so it may miss some. */
    void upload(String key, String value) {
        credentials = Map.of(key, value);
        Stream.concat(assigned.values().stream(), zombies.stream())
                .forEach(worker -> world.time.after(
                        world.random.nextInt(1_000), () -> worker.tasks().forEach(RunningTask::renewCredentials)));
    }

    void deactivate() {
        world.note(id + " is deactivated");
        active = false;
    }

    boolean isActive() {
        return active;
    }

    void kill(long lingerMillis) {
        killed = true;
        List.copyOf(assigned.values()).forEach(worker -> dismiss(worker, lingerMillis));
    }

    /** Where a message for a task arrives. While a task runs twice, a sender may know either address. */
    Optional<Worker> reach(Worker from, int task) {
        if (from.taskIds.contains(task)) {
            return Optional.of(from).filter(Worker::isAlive);
        }
        Worker reached = null;
        for (Worker worker : assigned.values()) {
            reached = worker.taskIds.contains(task) ? worker : reached;
        }
        for (Worker zombie : zombies) {
            reached = zombie.taskIds.contains(task) && (reached == null || world.random.nextInt(3) == 0)
                    ? zombie
                    : reached;
        }
        return Optional.ofNullable(reached);
    }

    void noteDone(String partition, long offset) {
        doneOffsets.merge(partition, offset, Math::max);
    }

    void noteBegun() {
        begun = true;
    }

    /** Whether a source has been opened, so that the store knows of this run. */
    boolean hasBegun() {
        return begun;
    }

    /** No submit follows this one. */
    void letEnd() {
        last = true;
    }

    /** One source that has not ended is enough for state to be carried. */
    boolean mayEnd(Task task) {
        return last
                || !Edition.firstName(task.component()).equals(build.drawing().lastToEnd());
    }

    /** As Isobar judges it: every task of every source has had its end acked. */
    boolean isDone() {
        return haveEnded(spout -> true);
    }

    /** Whether every record has been acked, also of the sources that never end. */
    boolean hasReadAll() {
        return haveEnded(spout -> !world.topics.containsKey(Edition.firstName(spout)))
                && world.topics.values().stream().allMatch(topic -> topic.isAllBefore(doneOffsets));
    }

    /** Says, when asked often, whether all workers have run for so long with no record under way. */
    BooleanSupplier quietFor(long millis) {
        busyAt = world.time.now();
        return () -> {
            if (!zombies.isEmpty() || !allSpouts(SpoutTask::isQuiet)) {
                noteBusy();
            }
            return world.time.now() - busyAt >= millis;
        };
    }

    void noteBusy() {
        busyAt = world.time.now();
    }

    private boolean haveEnded(Predicate<String> spouts) {
        return allSpouts(spout -> spout.component.startsWith("$") || !spouts.test(spout.component) || spout.isDone());
    }

    private boolean allSpouts(Predicate<SpoutTask> test) {
        return assigned.size() == slots.size()
                && assigned.values().stream()
                        .flatMap(worker -> worker.tasks().stream())
                        .allMatch(task -> !(task instanceof SpoutTask spout) || test.test(spout));
    }

    String component(int task) {
        return components.get(task);
    }

    Map<String, Object> config(String component) {
        return configs.computeIfAbsent(component, unused -> {
            Map<String, Object> own = new HashMap<>(config);
            own.putAll(build.config(component));
            return own;
        });
    }

    TopologyContext context(Worker worker, int task) {
        return new TopologyContext(
                build.topology(),
                config,
                components,
                tasks,
                build.fields(),
                Map.of(),
                id,
                "",
                "",
                task,
                worker.port(),
                worker.taskIds,
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new AtomicBoolean(),
                metrics);
    }
}
