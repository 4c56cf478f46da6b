package dev.isobar.engine.checkpoint;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Environment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/**
 * Lets windows and timers learn whether their results were acked, which Storm tells only spouts. It sends each of their
 * tasks one tracked tuple, a pulse, at a time. The task anchors its results to the pulse, and the next pulse says whether
 * the previous one was acked.
 */
@SuppressWarnings("NullAway.Init") // Storm calls open() first, in the worker.
public final class PulseSpout extends BaseRichSpout {
    /** No card can have this name. */
    public static final String ID = StreamNames.PULSE_SPOUT;

    public static final String STREAM = StreamNames.PULSE;

    private static final long serialVersionUID = 1;

    /** From one pulse of a task to its next, unless the first takes longer to be acked. */
    private static final long GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Pulse numbers are random, so that a pulse from before a restart is not mistaken for a later one. */
    record Pulse(long number, long lastAcked) {
        static Pulse of(Tuple tuple) {
            return new Pulse(tuple.getLong(0), tuple.getLong(1));
        }
    }

    private record Sent(int task, long number, long nanos) {}

    private record Due(int task, long lastAcked, long nanos) {}

    private transient SpoutOutputCollector collector;
    private transient Environment environment;
    private transient Queue<Due> due;

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declareStream(STREAM, true, new Fields("number", "lastAcked"));
    }

    /** Overrides max spout pending. One window's pulse may wait on a downstream window's pulse, so a limit could deadlock them. */
    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of(Config.TOPOLOGY_MAX_SPOUT_PENDING, 1_000_000);
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
        environment = Environment.of(context);
        due = context.getThisTargets().getOrDefault(STREAM, Map.of()).keySet().stream()
                .flatMap(component -> context.getComponentTasks(component).stream())
                .map(task -> new Due(task, 0, environment.nanos()))
                .collect(Collectors.toCollection(() -> new PriorityQueue<>(Comparator.comparingLong(Due::nanos))));
    }

    @Override
    public void nextTuple() {
        Due next = due.peek();
        if (next != null && environment.nanos() - next.nanos() >= 0) {
            due.remove();
            long number = environment.random() | 1;
            collector.emitDirect(
                    next.task(),
                    STREAM,
                    new ArrayList<>(List.of(number, next.lastAcked())),
                    new Sent(next.task(), number, environment.nanos()));
        }
    }

    @Override
    public void ack(Object id) {
        Sent sent = (Sent) id;
        due.add(new Due(sent.task(), sent.number(), sent.nanos() + GAP_NANOS));
    }

    @Override
    public void fail(Object id) {
        due.add(new Due(((Sent) id).task(), 0, environment.nanos() + GAP_NANOS));
    }
}
