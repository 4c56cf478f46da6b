package dev.isobar.compiler.simulation;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.checkpoint.PulseSpout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.utils.ObjectReader;

/** Runs a spout: asks it for tuples, and tells it of their acks, failures and time-outs. */
final class SpoutTask extends RunningTask implements ISpoutOutputCollector {
    private static final class Pending {
        final Object messageId;
        final String stream;
        long deadline;

        Pending(Object messageId, String stream) {
            this.messageId = messageId;
            this.stream = stream;
        }
    }

    private final Map<Long, Pending> pending = new HashMap<>();
    private ISpout spout;
    private int maxPending;
    private boolean active;
    private boolean emitted;
    private boolean done;

    SpoutTask(Worker worker, int id) {
        super(worker, id);
    }

    @Override
    void open(Object spoutOrBolt, Map<String, Object> config) {
        spout = (ISpout) spoutOrBolt;
        maxPending = ObjectReader.getInt(config.get(Config.TOPOLOGY_MAX_SPOUT_PENDING), Integer.MAX_VALUE);
        spout.open(config, context, new SpoutOutputCollector(this));
        poll();
    }

    boolean isDone() {
        return done;
    }

    boolean isQuiet() {
        return pending.isEmpty() || component.equals(PulseSpout.ID);
    }

    private void poll() {
        if (active != run.isActive()) {
            active = !active;
            if (active) {
                spout.activate();
            } else {
                spout.deactivate();
            }
        }
        emitted = false;
        if (active && pending.size() < maxPending) {
            spout.nextTuple();
        }
        int longestRest = component.equals(StreamNames.REDRIVE_SPOUT) ? 400 : 100;
        world.time.after(1 + world.random.nextInt(emitted ? 4 : longestRest), () -> executor.run(this::poll));
    }

    @Override
    public List<Integer> emit(String stream, List<Object> values, Object messageId) {
        if (messageId != null) {
            run.noteBusy();
        }
        List<Object> sent = run.transport.fromSpout(values);
        return send(targets(stream, sent), stream, sent, messageId);
    }

    @Override
    public void emitDirect(int task, String stream, List<Object> values, Object messageId) {
        send(directTarget(stream, task), stream, values, messageId);
    }

    private List<Integer> send(List<Integer> targets, String stream, List<Object> values, Object messageId) {
        emitted = true;
        long root = world.random.nextLong();
        long edges = 0;
        for (int target : targets) {
            long edge = world.random.nextLong();
            edges ^= edge;
            run.transport.send(
                    this,
                    target,
                    stream,
                    values,
                    messageId == null ? MessageId.makeUnanchored() : MessageId.makeRootId(root, edge));
        }
        if (messageId != null) {
            pending.put(root, new Pending(messageId, stream));
            resetTimeout(root);
            awaitTimeout(root);
            run.acker.begin(this, root, edges);
        }
        return targets;
    }

    /** Storm fails a tuple between one and two time-outs after it was sent. */
    void resetTimeout(long root) {
        Pending tuple = pending.get(root);
        if (tuple != null) {
            tuple.deadline = world.time.now() + Run.TIMEOUT_MILLIS + world.random.nextInt(Run.TIMEOUT_MILLIS);
        }
    }

    private void awaitTimeout(long root) {
        Pending tuple = pending.get(root);
        if (tuple != null && tuple.deadline > world.time.now()) {
            world.time.after(tuple.deadline - world.time.now(), () -> awaitTimeout(root));
        } else if (tuple != null) {
            settle(root, false);
        }
    }

    void settle(long root, boolean acked) {
        enqueue(() -> {
            Pending tuple = pending.remove(root);
            if (tuple != null && acked) {
                done |= tuple.stream.equals(StreamNames.DONE);
                spout.ack(tuple.messageId);
            } else if (tuple != null) {
                spout.fail(tuple.messageId);
            }
        });
    }

    @Override
    public long getPendingCount() {
        return pending.size();
    }
}
