package dev.isobar.engine.host;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link Sink}: writes its {@link Backlog} in batches, rejects what the service refuses, and then acks. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class SinkBolt extends HostBolt {
    private static final long serialVersionUID = 1;

    private final Sink sink;
    private transient OutputCollector collector;
    private transient Rejections rejections;
    private transient Ends ends;

    private transient Backlog backlog;
    private transient Blame blame;
    private transient Inputs inputs;

    public SinkBolt(Sink sink) {
        this.sink = sink;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declareErrorsAndEnd(declarer);
    }

    @Override
    protected void start(TopologyContext context, OutputCollector output) {
        Task task = Tasks.of(context, secrets());
        collector = output;
        rejections = new Rejections(Card.of(context), output);
        ends = new Ends(context);
        blame = new Blame();
        inputs = new Inputs();
        backlog = new Backlog(context, output, secrets());
        backlog.start(() -> writeUntilFailure(task));
    }

    @Override
    protected void take(Tuple tuple) {
        backlog.add(tuple);
    }

    private void writeUntilFailure(Task task) throws IOException, InterruptedException {
        try (Sink.Writer writer = sink.open(task)) {
            while (true) {
                List<Tuple> batch = backlog.nextBatch(sink.maxBatch());
                write(
                        writer,
                        batch.stream().filter(tuple -> !Streams.isEnd(tuple)).toList());
                batch.stream().filter(Streams::isEnd).forEach(end -> ends.passOn(end, collector));
                backlog.finishBatch();
                batch.forEach(collector::ack);
            }
        }
    }

    private void write(Sink.Writer writer, List<Tuple> tuples) throws IOException {
        if (tuples.isEmpty()) {
            return;
        }
        List<Row> rows = tuples.stream().map(inputs::row).toList();
        account(tuples, blame.write(writer, rows, trial -> writeOutOfTurn(writer, trial)));
    }

    private boolean writeOutOfTurn(Sink.Writer writer, int trial) throws IOException {
        List<Tuple> waiting = backlog.waiting().stream()
                .filter(tuple -> !Streams.isEnd(tuple))
                .toList();
        if (waiting.isEmpty()) {
            return false;
        }
        Tuple tuple = waiting.get(trial % waiting.size());
        List<Sink.Refusal> refusals = writer.write(List.of(inputs.row(tuple)));
        account(List.of(tuple), refusals);
        backlog.remove(tuple);
        collector.ack(tuple);
        return refusals.isEmpty();
    }

    private void account(List<Tuple> tuples, List<Sink.Refusal> refusals) {
        for (Sink.Refusal refusal : refusals) {
            Tuple tuple = tuples.get(refusal.row());
            collector.emit(
                    Streams.ERRORS,
                    tuple,
                    rejections.reject(
                            Origin.parse(inputs.origin(tuple)),
                            secrets().conceal(refusal.reason()),
                            JsonRows.text(inputs.row(tuple)),
                            null));
        }
    }

    @Override
    public void cleanup() {
        backlog.stop();
    }
}
