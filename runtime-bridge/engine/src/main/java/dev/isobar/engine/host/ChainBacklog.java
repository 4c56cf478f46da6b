package dev.isobar.engine.host;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/**
 * Runs a chain behind a {@link Backlog}, which keeps waiting tuples from timing out, while it cannot keep up: until its lookups
 * have loaded their files, or while it works off bundles that were sized for quicker records. After that, the executor's own
 * thread runs the chain.
 */
final class ChainBacklog {
    /** After so many in a row, the chain is taken to be quick again. */
    private static final int PROMPT_BUNDLES = 8;

    private final Chain chain;
    private final Backlog backlog;
    private final Semaphore done = new Semaphore(0);
    private final AtomicInteger bundles = new AtomicInteger();
    private volatile boolean loaded;
    private volatile int promptInARow;
    private int taken;

    ChainBacklog(Chain chain, Backlog backlog) {
        this.chain = chain;
        this.backlog = backlog;
        this.loaded = chain.isLoaded();
        backlog.start(this::work);
    }

    /** Returns whether it took the tuple. Returns false once all earlier tuples are done, and must not be called after that. */
    boolean takes(Tuple tuple) {
        if (TupleUtils.isTick(tuple)) {
            return true;
        }
        if (!loaded || (promptInARow < PROMPT_BUNDLES && bundles.get() > 0)) {
            add(tuple);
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

    void add(Tuple tuple) {
        taken++;
        bundles.addAndGet(Streams.isBundle(tuple) ? 1 : 0);
        backlog.add(tuple);
    }

    void stop() {
        backlog.stop();
    }

    private boolean work() throws IOException {
        List<Tuple> batch = backlog.nextBatch(1);
        if (batch.isEmpty()) {
            return false;
        }
        Tuple tuple = batch.get(0);
        if (!loaded && !Streams.isEnd(tuple)) {
            chain.load();
            loaded = true;
        }
        boolean isPrompt = chain.execute(tuple);
        if (Streams.isBundle(tuple)) {
            promptInARow = isPrompt ? promptInARow + 1 : 0;
            while (!isPrompt) {
                isPrompt = chain.execute(tuple);
            }
            bundles.decrementAndGet();
        }
        backlog.finishBatch();
        done.release();
        return true;
    }
}
