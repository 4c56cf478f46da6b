package dev.isobar.components.host;

import dev.isobar.components.step.JsonRows;
import dev.isobar.components.step.Origin;
import dev.isobar.components.step.Row;
import dev.isobar.components.step.Secrets;
import dev.isobar.components.step.Sink;
import dev.isobar.components.step.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link Sink}: writes its {@link Backlog} in batches, rejects what the service refuses, and then acks. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class SinkBolt extends BaseRichBolt implements ICredentialsListener {
    private static final long serialVersionUID = 1;

    private final Sink sink;
    private transient OutputCollector collector;
    private transient Rejections rejections;
    private transient Ends ends;
    private transient Secrets secrets;
    private transient Backlog backlog;
    private transient Blame blame;

    public SinkBolt(Sink sink) {
        this.sink = sink;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.secrets(credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declareErrorsAndEnd(declarer);
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        Task task = Tasks.of(context, secrets);
        collector = output;
        rejections = new Rejections(Card.of(context), output);
        ends = new Ends(context);
        blame = new Blame();
        backlog = new Backlog(context, output, secrets);
        backlog.start(() -> writeUntilFailure(task));
    }

    @Override
    public void execute(Tuple tuple) {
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
        List<Row> rows = tuples.stream().map(Streams::row).toList();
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
        List<Sink.Refusal> refusals = writer.write(List.of(Streams.row(tuple)));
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
                            Origin.parse(Streams.origin(tuple)),
                            secrets.conceal(refusal.reason()),
                            JsonRows.text(Streams.row(tuple)),
                            null));
        }
    }

    @Override
    public void cleanup() {
        backlog.stop();
    }
}
