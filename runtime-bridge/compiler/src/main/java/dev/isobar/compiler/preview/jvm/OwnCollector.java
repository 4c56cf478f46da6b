package dev.isobar.compiler.preview.jvm;

import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** Takes what one of the user's spouts or bolts emits, from any thread. */
final class OwnCollector implements IOutputCollector, ISpoutOutputCollector {
    private final TopologyContext context;
    private final TupleRouter router;
    private final AtomicInteger emitted = new AtomicInteger();
    private final AtomicInteger settled = new AtomicInteger();

    OwnCollector(TopologyContext context, TupleRouter router) {
        this.context = context;
        this.router = router;
    }

    int emitted() {
        return emitted.get();
    }

    /** How many tuples have been acked or failed. */
    int settled() {
        return settled.get();
    }

    private List<Integer> pass(String stream, List<Object> values) {
        String id = context.getThisComponentId();
        List<String> fields = context.getComponentOutputFields(id, stream).toList();
        if (fields.size() != values.size()) {
            throw new IllegalArgumentException(
                    "It emitted " + values.size() + " values on " + stream + ", which has the fields " + fields);
        }
        router.emit(new TupleRouter.RoutedTuple(
                id, stream, new Row(fields, new ArrayList<>(values)), new Origin(id, emitted.incrementAndGet())));
        return List.of();
    }

    @Override
    public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
        return pass(stream, values);
    }

    @Override
    public List<Integer> emit(String stream, List<Object> values, Object messageId) {
        return pass(stream, values);
    }

    @Override
    public void emitDirect(int task, String stream, Collection<Tuple> anchors, List<Object> values) {
        pass(stream, values);
    }

    @Override
    public void emitDirect(int task, String stream, List<Object> values, Object messageId) {
        pass(stream, values);
    }

    @Override
    public void ack(Tuple tuple) {
        settled.incrementAndGet();
    }

    @Override
    public void fail(Tuple tuple) {
        settled.incrementAndGet();
    }

    @Override
    public void reportError(Throwable error) {
        PreviewMain.fail(context.getThisComponentId(), error);
    }

    @Override
    public long getPendingCount() {
        return 0;
    }

    @Override
    public void resetTimeout(Tuple tuple) {}

    @Override
    public void flush() {}
}
