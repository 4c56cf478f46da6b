package dev.isobar.compiler.simulation;

import java.util.ArrayDeque;
import java.util.Queue;

/** One of a worker's threads. What comes while it is in a slow call waits its turn, and a failure ends the worker. */
final class WorkerThread {
    interface Action {
        void run() throws Exception;
    }

    private final Worker worker;
    private final Queue<Action> waiting = new ArrayDeque<>();
    private boolean busy;

    WorkerThread(Worker worker) {
        this.worker = worker;
    }

    void run(Action action) {
        waiting.add(action);
        if (busy) {
            return;
        }
        busy = true;
        try {
            while (worker.isAlive() && !waiting.isEmpty()) {
                waiting.remove().run();
            }
        } catch (Exception | Error e) {
            worker.report(e);
            worker.die(e.toString());
        } finally {
            waiting.clear();
            busy = false;
        }
    }
}
