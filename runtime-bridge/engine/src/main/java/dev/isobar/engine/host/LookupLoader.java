package dev.isobar.engine.host;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/**
 * Holds a chain's first tuples in a {@link Backlog} until its lookups have loaded their files, which can be slow or fail.
 * After that, the executor's own thread runs the chain.
 */
final class LookupLoader {
    private static final int BATCH = 100;

    private final Chain chain;
    private final Backlog backlog;
    private final Semaphore done = new Semaphore(0);
    private volatile boolean loaded;
    private int taken;

    LookupLoader(Chain chain, Backlog backlog) {
        this.chain = chain;
        this.backlog = backlog;
        backlog.start(this::work);
    }

    /**
     * Returns whether the loader took the tuple. Returns false once the files are loaded and all earlier tuples are done,
     * and must not be called after that.
     */
    boolean takes(Tuple tuple) {
        if (TupleUtils.isTick(tuple)) {
            return true;
        }
        if (!loaded) {
            taken++;
            backlog.add(tuple);
            return true;
        }
        try {
            done.acquire(taken);
        } catch (InterruptedException shuttingDown) {
            Thread.currentThread().interrupt();
            return true;
        }
        stop();
        return false;
    }

    void stop() {
        backlog.stop();
    }

    private boolean work() throws IOException {
        List<Tuple> batch = backlog.nextBatch(BATCH);
        if (!loaded && !batch.stream().allMatch(Streams::isEnd)) {
            chain.load();
            loaded = true;
        }
        batch.forEach(chain::execute);
        backlog.finishBatch();
        done.release(batch.size());
        return !batch.isEmpty();
    }
}
