package dev.isobar.engine.host;

import dev.isobar.api.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the chains of one executor's tasks. The executor's own thread does that, unless the chains cannot keep up: until their
 * lookups have loaded their files, or while they work off bundles that were sized for quicker records. They then run behind a
 * {@link Backlog}, which keeps waiting tuples from timing out. It is one for all the tasks, so that tuples keep their order.
 */
final class ChainBacklog {
    private static final String EXECUTOR_DATA = "isobar.chain.backlog";

    /** After so many in a row, the chains are taken to be quick again. */
    private static final int PROMPT_BUNDLES = 8;

    private final Supplier<Backlog> backlogs;
    private final SlowTuple slow;
    private final List<Chain> chains = new CopyOnWriteArrayList<>();

    /** The chain for each tuple in the backlog. */
    private final Queue<Chain> takers = new ConcurrentLinkedQueue<>();

    private final Semaphore done = new Semaphore(0);
    private final AtomicInteger bundles = new AtomicInteger();
    private @Nullable Backlog backlog;
    private volatile boolean loaded = true;
    private volatile int promptInARow;
    private int taken;

    private ChainBacklog(TopologyContext context, OutputCollector collector, Secrets secrets) {
        this.backlogs = () -> new Backlog(context, collector, secrets, Optional.empty());
        this.slow = new SlowTuple(context, collector);
    }

    /** Adds a task's chain to those of its executor. */
    static ChainBacklog of(TopologyContext context, OutputCollector collector, Secrets secrets, Chain chain) {
        if (context.getExecutorData(EXECUTOR_DATA) == null) {
            context.setExecutorData(EXECUTOR_DATA, new ChainBacklog(context, collector, secrets));
        }
        ChainBacklog shared = (ChainBacklog) context.getExecutorData(EXECUTOR_DATA);
        shared.chains.add(chain);
        shared.loaded = chain.isLoaded();
        return shared;
    }

    void take(Chain chain, Tuple tuple) {
        if (TupleUtils.isTick(tuple)) {
            return;
        }
        if (!loaded || (promptInARow < PROMPT_BUNDLES && bundles.get() > 0)) {
            add(chain, tuple);
        } else if (backlog == null || awaitBacklog(backlog)) {
            slow.busyWith(tuple);
            if (!chain.execute(tuple)) {
                promptInARow = 0;
                add(chain, tuple);
            }
            slow.busyWith(null);
        }
    }

    private void add(Chain chain, Tuple tuple) {
        if (backlog == null) {
            Backlog started = backlogs.get();
            started.start(() -> work(started));
            backlog = started;
        }
        taken++;
        bundles.addAndGet(Streams.isBundle(tuple) ? 1 : 0);
        takers.add(chain);
        backlog.add(tuple);
    }

    /** Returns false if the worker is ending. */
    private boolean awaitBacklog(Backlog running) {
        try {
            done.acquire(taken);
        } catch (InterruptedException shuttingDown) {
            Thread.currentThread().interrupt();
            return false;
        }
        running.stop();
        backlog = null;
        taken = 0;
        return true;
    }

    void stop() {
        slow.stop();
        if (backlog != null) {
            backlog.stop();
        }
    }

    private boolean work(Backlog waiting) throws IOException {
        List<Tuple> batch = waiting.nextBatch(1);
        if (batch.isEmpty()) {
            return false;
        }
        Tuple tuple = batch.get(0);
        if (!loaded && !Streams.isEnd(tuple)) {
            for (Chain chain : chains) {
                chain.load();
            }
            loaded = true;
        }
        Chain chain = takers.element();
        boolean isPrompt = chain.execute(tuple);
        if (Streams.isBundle(tuple)) {
            promptInARow = isPrompt ? promptInARow + 1 : 0;
            while (!isPrompt) {
                isPrompt = chain.execute(tuple);
            }
            bundles.decrementAndGet();
        }
        takers.remove();
        waiting.finishBatch();
        done.release();
        return true;
    }
}
