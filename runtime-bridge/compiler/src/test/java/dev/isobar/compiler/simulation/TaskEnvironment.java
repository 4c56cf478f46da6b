package dev.isobar.compiler.simulation;

import dev.isobar.engine.host.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/** Gives a task virtual time, seeded numbers, and loops whose steps are events. */
final class TaskEnvironment implements Environment {
    /** A thread may always sleep longer than it asks to, and a shorter rest would only cost events. */
    private static final int SHORTEST_REST_MILLIS = 350;

    private final World world;
    private final Worker worker;

    TaskEnvironment(Worker worker) {
        this.worker = worker;
        this.world = worker.run.world;
    }

    @Override
    public long millis() {
        return Timeline.START.toEpochMilli() + world.time.now() + worker.clockErrorMillis;
    }

    @Override
    public long nanos() {
        return worker.nanosAtStart + world.time.now() * 1_000_000;
    }

    @Override
    public long random() {
        return world.random.nextLong();
    }

    @Override
    public long stateBudget(long held) {
        return worker.stateBudget;
    }

    @Override
    public int bundleSize(int forTheLoad) {
        return world.faults.include(Set.of(Fault.BUNDLE)) && world.random.nextInt(5) > 0
                ? 2 + world.random.nextInt(20)
                : 1;
    }

    @Override
    public Path workerFolder() {
        return worker.folder;
    }

    @Override
    public Loop start(Work work, Duration rest, Consumer<Throwable> report) {
        SteppedLoop loop = new SteppedLoop(work, Math.max(SHORTEST_REST_MILLIS, rest.toMillis()));
        loop.stepAfter(world.random.nextInt(20));
        return loop;
    }

    private final class SteppedLoop implements Loop {
        private final Work work;
        private final long restMillis;
        private final WorkerThread thread = new WorkerThread(worker);
        private long planned;
        private boolean resting;
        private boolean woken;
        private boolean stopped;
        private int failures;

        SteppedLoop(Work work, long restMillis) {
            this.work = work;
            this.restMillis = restMillis;
        }

        void stepAfter(long millis) {
            long plan = ++planned;
            world.time.after(millis, () -> {
                if (plan == planned && !stopped) {
                    thread.run(this::step);
                }
            });
        }

        private void step() {
            resting = false;
            woken = false;
            try {
                resting = !work.step() && !woken;
                failures = 0;
                stepAfter(resting ? restMillis : 1 + world.random.nextInt(worker.slowness));
            } catch (IOException | RuntimeException e) {
                worker.report(e);
                stepAfter(250L << Math.min(failures++, 4));
            }
        }

        @Override
        public void wake() {
            woken = true;
            if (resting) {
                resting = false;
                stepAfter(world.random.nextInt(worker.slowness));
            }
        }

        @Override
        public void stop() {
            stopped = true;
        }
    }
}
