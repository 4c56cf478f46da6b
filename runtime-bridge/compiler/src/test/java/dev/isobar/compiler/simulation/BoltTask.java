package dev.isobar.compiler.simulation;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;

/** Runs a bolt, and anchors and acks its tuples as Storm's executor does. */
final class BoltTask extends RunningTask implements IOutputCollector {
    private IBolt bolt;

    BoltTask(Worker worker, int id) {
        super(worker, id);
    }

    @Override
    void open(Object spoutOrBolt, Map<String, Object> config) {
        bolt = (IBolt) spoutOrBolt;
        bolt.prepare(config, context, new OutputCollector(this));
    }

    void receive(RunningTask sender, String stream, List<Object> values, MessageId trees) {
        enqueue(() -> bolt.execute(new TupleImpl(context, values, sender.component, sender.id, stream, trees)));
    }

    @Override
    public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
        return send(targets(stream, values), stream, anchors, values);
    }

    @Override
    public void emitDirect(int task, String stream, Collection<Tuple> anchors, List<Object> values) {
        send(directTarget(stream, task), stream, anchors, values);
    }

    private List<Integer> send(List<Integer> targets, String stream, Collection<Tuple> anchors, List<Object> values) {
        for (int target : targets) {
            Map<Long, Long> edges = new HashMap<>();
            for (Tuple anchor : anchors == null ? List.<Tuple>of() : anchors) {
                long edge = world.random.nextLong();
                ((TupleImpl) anchor).updateAckVal(edge);
                anchor.getMessageId().getAnchors().forEach(root -> edges.merge(root, edge, (a, b) -> a ^ b));
            }
            run.transport.send(this, target, stream, values, MessageId.makeId(edges));
        }
        return targets;
    }

    @Override
    public void ack(Tuple input) {
        long children = ((TupleImpl) input).getAckVal();
        input.getMessageId().getAnchorsToIds().forEach((root, edge) -> run.acker.ack(this, root, edge ^ children));
    }

    @Override
    public void fail(Tuple input) {
        input.getMessageId().getAnchors().forEach(root -> run.acker.fail(this, root));
    }

    @Override
    public void resetTimeout(Tuple input) {
        input.getMessageId().getAnchors().forEach(root -> run.acker.resetTimeout(this, root));
    }
}
