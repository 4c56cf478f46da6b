package dev.isobar.engine.checkpoint;

import dev.isobar.api.Sink;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.deployment.StateException;
import dev.isobar.engine.host.Backlog;
import dev.isobar.engine.host.Bundle;
import dev.isobar.engine.host.EndSignals;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.HostBolt;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.TupleRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Hosts a {@link Sink}: writes its {@link Backlog} in batches, rejects what the service refuses, and then acks. With checkpoints
 * and a {@link Sink.TransactionalWriter}, each row is written once.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class SinkBolt extends HostBolt {
    private static final long serialVersionUID = 1;

    private final Sink sink;
    private @Nullable StateStore store;
    private transient OutputCollector collector;
    private transient Backlog backlog;
    private transient Inputs inputs;
    private transient EndSignals ends;
    private transient SinkTask task;
    private transient SinkMeter meter;

    public SinkBolt(Sink sink) {
        this.sink = sink;
    }

    /** Without a store, the sink cannot recognise replays of what it wrote before a crash. */
    public SinkBolt checkpointedIn(StateStore checkpoints) {
        store = checkpoints;
        return this;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declareErrorsAndSignals(declarer);
    }

    /** A batch is made of whole tuples. */
    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return sink.maxBatch() < Bundle.MOST_RECORDS
                ? new HashMap<>(Map.of(Bundle.MOST_RECORDS_KEY, sink.maxBatch()))
                : null;
    }

    @Override
    protected void start(TopologyContext context, OutputCollector output) {
        collector = output;
        inputs = new Inputs(context);
        ends = new EndSignals(context);
        task = new SinkTask(sink, store, context, output, secrets());
        backlog = new Backlog(context, output, secrets());
        meter = new SinkMeter(backlog::rows, Environment.of(context)::nanos);
        Probe.of(context).ifPresent(probe -> probe.reportProgress(context.getThisComponentId(), meter::report));
        backlog.start(() -> {
            try {
                return writeNextBatch();
            } catch (IOException | RuntimeException e) {
                meter.failed(String.valueOf(
                        secrets().conceal(StateException.unwrap(e)).getMessage()));
                throw e;
            }
        });
    }

    @Override
    protected void take(Tuple tuple) {
        backlog.add(tuple);
    }

    private boolean writeNextBatch() throws IOException {
        task.open();
        List<Tuple> batch = backlog.nextBatch(sink.maxBatch());
        List<SinkBatch.Input> rows =
                new ArrayList<>(batch.stream().mapToInt(Streams::recordsIn).sum());
        for (Tuple tuple : batch) {
            if (inputs.isRow(tuple)) {
                TupleRecords records = inputs.records(tuple);
                for (int i = 0; i < records.size(); i++) {
                    int unused = records.prefetch(i);
                    rows.add(SinkBatch.Input.of(records, i));
                }
            } else if (tuple.getSourceStreamId().equals(Streams.MARKS)) {
                task.mark(tuple);
            } else if (tuple.getSourceStreamId().equals(StreamNames.LETTERS)) {
                task.keep((RecordId) tuple.getValue(0));
            }
        }
        task.write(rows, this::writeOutOfTurn);
        batch.stream().filter(Streams::isEnd).forEach(end -> ends.passOn(end, collector));
        backlog.finishBatch();
        meter.wrote(rows.size());
        batch.forEach(collector::ack);
        return !batch.isEmpty();
    }

    private boolean writeOutOfTurn(int attempt) throws IOException {
        List<Tuple> waiting = backlog.waiting().stream()
                .filter(tuple -> Streams.recordsIn(tuple) == 1)
                .toList();
        if (waiting.isEmpty()) {
            return false;
        }
        Tuple tuple = waiting.get(attempt % waiting.size());
        boolean taken = task.writeAlone(SinkBatch.Input.of(inputs.records(tuple), 0));
        backlog.remove(tuple);
        meter.wrote(1);
        collector.ack(tuple);
        return taken;
    }

    @Override
    public void cleanup() {
        backlog.stop();
    }
}
