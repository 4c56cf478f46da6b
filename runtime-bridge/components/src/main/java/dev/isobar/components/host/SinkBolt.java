package dev.isobar.components.host;

import dev.isobar.components.step.Row;
import dev.isobar.components.step.Secrets;
import dev.isobar.components.step.Sink;
import dev.isobar.components.step.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/**
 * Hosts a {@link Sink}. A thread of its own writes tuples in batches and then acks them. Meanwhile their timeouts are
 * renewed, so a sink that is slow or down holds the spouts back and causes no replays.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class SinkBolt extends BaseRichBolt implements ICredentialsListener {
    private static final long serialVersionUID = 1;
    private static final int MAX_HELD = 100_000;
    private static final int MAX_BATCH = 1_000;
    private static final long RETRY_MILLIS = 1_000;
    private static final int RENEWALS_PER_TIMEOUT = 4;

    private final Sink sink;
    private transient OutputCollector collector;
    private transient StepCounters counters;
    private transient Secrets secrets;
    private transient BlockingQueue<Tuple> waiting;
    private transient List<Tuple> batch;
    private transient ScheduledExecutorService threads;
    private transient boolean failing;

    public SinkBolt(Sink sink) {
        this.sink = sink;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.secrets(credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Both tasks last until cleanup().
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        collector = output;
        counters = StepCounters.register(context);
        waiting = new LinkedBlockingQueue<>(MAX_HELD);
        batch = new ArrayList<>();
        // Named after the executor's thread, since log lines show their component only by that.
        String name = Thread.currentThread().getName();
        threads = Executors.newScheduledThreadPool(2, work -> new Thread(work, name));
        long renewal = TimeUnit.SECONDS.toMillis(context.maxTopologyMessageTimeout()) / RENEWALS_PER_TIMEOUT;
        threads.scheduleWithFixedDelay(this::renewTimeouts, renewal, renewal, TimeUnit.MILLISECONDS);
        threads.execute(() -> writeUntilStopped(Tasks.of(context, secrets)));
    }

    @Override
    public void execute(Tuple tuple) {
        try {
            waiting.put(tuple);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeUntilStopped(Task task) {
        try {
            while (!threads.isShutdown()) {
                writeUntilFailure(task);
                Thread.sleep(RETRY_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Error e) {
            // As in an executor's thread. The pool would swallow it, and the held tuples would wait for ever.
            collector.reportError(e);
            Utils.exitProcess(1, "The sink's writer died");
        }
    }

    private void writeUntilFailure(Task task) throws InterruptedException {
        try (Sink.Writer writer = sink.open(task)) {
            while (!threads.isShutdown()) {
                List<Row> rows = nextBatch();
                writer.write(rows);
                counters.in().inc(rows.size());
                ackBatch();
                failing = false;
            }
        } catch (IOException | RuntimeException e) {
            if (!failing && !threads.isShutdown()) {
                collector.reportError(e);
            }
            failing = true;
        }
    }

    /** A batch that could not be written is still there, and is tried again. */
    private List<Row> nextBatch() throws InterruptedException {
        if (batch.isEmpty()) {
            Tuple first = waiting.take();
            synchronized (this) {
                batch.add(first);
                waiting.drainTo(batch, MAX_BATCH - 1);
            }
        }
        return batch.stream()
                .filter(tuple -> !Streams.isEnd(tuple))
                .map(Streams::row)
                .toList();
    }

    private synchronized void ackBatch() {
        batch.forEach(collector::ack);
        batch.clear();
    }

    private synchronized void renewTimeouts() {
        batch.forEach(collector::resetTimeout);
        waiting.forEach(collector::resetTimeout);
    }

    @Override
    public void cleanup() {
        threads.shutdownNow();
    }
}
