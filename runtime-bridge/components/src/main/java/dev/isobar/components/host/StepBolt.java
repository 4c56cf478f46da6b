package dev.isobar.components.host;

import dev.isobar.components.step.BadValueException;
import dev.isobar.components.step.JsonRows;
import dev.isobar.components.step.Origin;
import dev.isobar.components.step.Row;
import dev.isobar.components.step.Secrets;
import dev.isobar.components.step.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Hosts a {@link Step}: anchors what it emits, acks its input, and turns its exceptions into rejected records. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class StepBolt extends BaseRichBolt implements ICredentialsListener {
    private static final long serialVersionUID = 1;

    private record Result(String stream, List<@Nullable Object> values) {}

    private final Step step;
    private transient Secrets secrets;
    private transient OutputCollector collector;
    private transient Rejections rejections;
    private transient StepCounters counters;
    private transient Set<Integer> tasksYetToEnd;

    public StepBolt(Step step) {
        this.step = step;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.secrets(credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step);
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        collector = output;
        counters = StepCounters.register(context);
        rejections = new Rejections(context, output, counters);
        tasksYetToEnd = context.getThisSources().keySet().stream()
                .filter(input -> input.get_streamId().equals(Streams.END))
                .flatMap(input -> context.getComponentTasks(input.get_componentId()).stream())
                .collect(Collectors.toCollection(HashSet::new));
        try {
            step.open(Tasks.of(context, secrets));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void execute(Tuple tuple) {
        if (!Streams.isEnd(tuple)) {
            apply(tuple);
        } else {
            tasksYetToEnd.remove(tuple.getSourceTask());
            if (tasksYetToEnd.isEmpty()) {
                collector.emit(Streams.END, tuple, new ArrayList<>());
            }
        }
        collector.ack(tuple);
    }

    private void apply(Tuple tuple) {
        Row row = Streams.row(tuple);
        String origin = Streams.origin(tuple);
        List<Result> results = new ArrayList<>(1);
        counters.in().inc();
        try {
            step.apply(row, (stream, values) -> results.add(new Result(stream, values)));
        } catch (Exception | StackOverflowError e) {
            Throwable cause = e instanceof BadValueException ? e.getCause() : e;
            collector.emit(
                    Streams.ERRORS,
                    tuple,
                    rejections.reject(Origin.parse(origin), BadValueException.reason(e), JsonRows.text(row), cause));
            return;
        }
        counters.out().inc(results.size());
        results.forEach(result -> collector.emit(result.stream(), tuple, Streams.tuple(result.values(), origin)));
    }

    @Override
    public void cleanup() {
        try {
            step.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
