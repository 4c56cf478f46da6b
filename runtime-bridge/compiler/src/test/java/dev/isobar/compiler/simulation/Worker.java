package dev.isobar.compiler.simulation;

import dev.isobar.engine.host.RejectedRecord;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One life of a worker process: some of a run's tasks, which die together. */
final class Worker {
    /** Unwinds a thread of a worker that has been killed. */
    static final class Killed extends Error {
        private static final long serialVersionUID = 1;

        Killed() {
            super("killed", null, false, false);
        }
    }

    /** By their texts, since the hosts report copies from which secrets are removed. */
    private static final Pattern EXPLAINED = Pattern.compile(
            Pattern.quote(Calls.Failure.class.getName()) + "|StateFull|has been taken over|has been replaced by");

    final Run run;
    final int slot;
    final List<Integer> taskIds;
    final long clockErrorMillis;
    final long nanosAtStart;
    final long stateBudget;
    final Path folder;

    /** The most milliseconds that one of its threads takes to get a turn. */
    final int slowness;

    private final World world;
    private final Map<Integer, RunningTask> tasks = new HashMap<>();
    private boolean alive = true;

    Worker(Run run, int slot, List<Integer> taskIds) {
        this.run = run;
        this.world = run.world;
        this.slot = slot;
        this.taskIds = taskIds;
        this.clockErrorMillis = world.random.nextInt(-2_000, 2_000);
        this.nanosAtStart = world.random.nextLong() / 2;
        this.slowness = world.random.nextBoolean() ? 3 : 40;
        this.folder = world.logs.resolve(run.id).resolve(String.valueOf(port()));
        folder.toFile().mkdirs();
        boolean cramped = world.faults.strikes(Fault.FULL_STATE, 0.15);
        this.stateBudget = cramped ? 2_000 : 1 << 28;
        if (cramped) {
            world.time.after(world.random.nextInt(2 * Run.TIMEOUT_MILLIS), () -> die("restarted with more memory"));
        }
        for (int id : taskIds) {
            if (id != Run.ACKER_TASK) {
                RunningTask task =
                        run.build.isSpout(run.component(id)) ? new SpoutTask(this, id) : new BoltTask(this, id);
                tasks.put(id, task);
                world.time.after(world.random.nextInt(10 * slowness), task::start);
            }
        }
    }

    int port() {
        return 6700 + slot;
    }

    RunningTask task(int id) {
        return tasks.get(id);
    }

    Collection<RunningTask> tasks() {
        return tasks.values();
    }

    boolean isAlive() {
        return alive;
    }

    void die(String cause) {
        if (alive) {
            alive = false;
            world.note(this + " dies: " + cause);
            run.died(this);
        }
    }

    /** Notes a failure as a defect, unless the schedule explains it. */
    void report(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Killed
                    || cause instanceof RejectedRecord
                    || EXPLAINED.matcher(cause.toString()).find()) {
                return;
            }
        }
        world.note(this + " reports " + failure);
        world.defects.add(failure);
    }

    @Override
    public String toString() {
        return "worker " + slot + " of " + run.id;
    }
}
