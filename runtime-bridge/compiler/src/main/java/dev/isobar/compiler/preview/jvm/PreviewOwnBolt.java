package dev.isobar.compiler.preview.jvm;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.state.InMemoryKeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicBoltExecutor;
import org.apache.storm.topology.IBasicBolt;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IStatefulBolt;
import org.apache.storm.topology.IStatefulComponent;
import org.apache.storm.topology.IWindowedBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.windowing.TupleWindowImpl;

/** Feeds one of the user's bolts. A stateful one starts with empty state, and a windowed one gets one window of everything. */
final class PreviewOwnBolt implements PreviewTask {
    /** Waiting is bounded, since a script answers asynchronously and a bolt may never ack. */
    private static final Duration FIRST_ANSWER_TIMEOUT = Duration.ofSeconds(4);

    private static final Duration NEXT_ANSWER_TIMEOUT = Duration.ofSeconds(1);

    private final IComponent bolt;
    private final TopologyContext context;
    private final OwnCollector collector;
    private final List<Tuple> window = new ArrayList<>();
    private final Consumer<Tuple> execute;
    private int fed;

    @SuppressWarnings("unchecked") // Storm's default provider gives every stateful bolt this same class of state.
    PreviewOwnBolt(IComponent bolt, Map<String, Object> config, TopologyContext context, TupleRouter router) {
        this.bolt = bolt;
        this.context = context;
        this.collector = new OwnCollector(context, router);
        OutputCollector output = new OutputCollector(collector);
        if (bolt instanceof IWindowedBolt windowed) {
            windowed.prepare(config, context, output);
            execute = window::add;
        } else if (bolt instanceof IStatefulBolt<?> stateful) {
            stateful.prepare(config, context, output);
            execute = stateful::execute;
        } else {
            IRichBolt rich = bolt instanceof IBasicBolt basic ? new BasicBoltExecutor(basic) : (IRichBolt) bolt;
            rich.prepare(config, context, output);
            execute = rich::execute;
        }
        if (bolt instanceof IStatefulComponent<?> stateful) {
            ((IStatefulComponent<State>) stateful).initState(new InMemoryKeyValueState<>());
        }
    }

    @Override
    public void handle(List<TupleRouter.RoutedTuple> tuples) throws InterruptedException {
        for (TupleRouter.RoutedTuple tuple : tuples) {
            execute.accept(new TupleImpl(
                    context,
                    new ArrayList<>(tuple.row().values()),
                    tuple.from(),
                    context.getComponentTasks(tuple.from()).get(0),
                    tuple.stream()));
        }
        fed += tuples.size() - window.size();
        Instant deadline = Instant.now().plus(FIRST_ANSWER_TIMEOUT);
        for (int seen = answers(); collector.settled() < fed && Instant.now().isBefore(deadline); Thread.sleep(5)) {
            if (answers() != seen) {
                seen = answers();
                deadline = Instant.now().plus(NEXT_ANSWER_TIMEOUT);
            }
        }
    }

    private int answers() {
        return collector.settled() + collector.emitted();
    }

    @Override
    public void finish() {
        if (bolt instanceof IWindowedBolt windowed && !window.isEmpty()) {
            long now = System.currentTimeMillis();
            windowed.execute(new TupleWindowImpl(window, window, List.of(), now, now));
        }
    }
}
