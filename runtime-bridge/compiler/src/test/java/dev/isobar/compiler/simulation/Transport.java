package dev.isobar.compiler.simulation;

import dev.isobar.api.Origin;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Bundle;
import dev.isobar.engine.host.RecordId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.storm.tuple.MessageId;

/** Carries a run's tuples and acks. Between two tasks they keep their order, unless a fault says otherwise. */
final class Transport {
    private final Run run;
    private final World world;
    private final boolean serializing;
    private final int latencyMillis;

    /** For each pair of tasks, when the last message arrives. */
    private final long[][] lastArrivals;

    Transport(Run run, int tasks) {
        this.run = run;
        this.world = run.world;
        this.serializing = world.random.nextInt(4) == 0;
        this.latencyMillis = world.random.nextBoolean() ? 3 : 30;
        this.lastArrivals = new long[tasks + 1][tasks + 1];
    }

    /** What a spout's tuple becomes on its way. */
    List<Object> fromSpout(List<Object> values) {
        if (!world.switchedOff.contains(Safeguard.REPLAY_FILTER)
                || values.isEmpty()
                || !(values.get(values.size() - 1) instanceof RecordId id)
                || world.emitted.add(id)) {
            return values;
        }
        List<Object> disguised = new ArrayList<>(values);
        disguised.set(values.size() - 1, id.child(world.random.nextLong()));
        return disguised;
    }

    void send(RunningTask sender, int target, String stream, List<Object> values, MessageId trees) {
        if (world.faults.strikes(Fault.LOST_TUPLE)) {
            return;
        }
        if (!values.isEmpty() && values.get(0) instanceof Bundle bundle && bundle.size() > 1) {
            world.faults.count(Fault.BUNDLE);
        }
        List<Object> shown =
                stream.equals(StreamNames.LETTERS) && world.switchedOff.contains(Safeguard.ANNOUNCED_LETTERS)
                        ? new ArrayList<>(List.of(RecordId.unidentified(new Origin("", 0))))
                        : values;
        List<Object> sent = serializing ? run.build.throughKryo(shown) : shown;
        carry(
                sender.worker,
                sender.id,
                target,
                world.faults.strikes(Fault.DELAYED_TUPLE),
                world.faults.strikes(Fault.REORDERED_TUPLE),
                worker -> ((BoltTask) worker.task(target)).receive(sender, stream, sent, trees));
    }

    /** Carries a message to or from the acker. */
    void signal(Worker from, int sender, int target, Consumer<Worker> arrival) {
        if (!world.faults.strikes(Fault.LOST_ACK)) {
            boolean delayed = world.faults.strikes(Fault.DELAYED_ACK);
            carry(from, sender, target, delayed, delayed, arrival);
        }
    }

    private void carry(
            Worker from, int sender, int target, boolean delayed, boolean overtaken, Consumer<Worker> arrival) {
        long now = world.time.now();
        long due = now + world.random.nextInt(delayed ? 2 * Run.TIMEOUT_MILLIS : overtaken ? 600 : latencyMillis);
        if (!overtaken) {
            due = Math.max(due, lastArrivals[sender][target]);
            lastArrivals[sender][target] = due;
        }
        world.time.after(due - now, () -> run.reach(from, target).ifPresent(arrival));
    }
}
