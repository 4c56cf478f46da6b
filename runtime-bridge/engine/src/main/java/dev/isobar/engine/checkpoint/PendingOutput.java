package dev.isobar.engine.checkpoint;

import dev.isobar.api.Row;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.EndSignals;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The output of one batch, held until the batch's checkpoint is saved, so that no consumer sees what a crash could undo. */
final class PendingOutput {
    interface Send {
        void run() throws IOException;
    }

    private final OutputCollector collector;
    private final Emitter emitter;
    private final EndSignals ends;
    private final Queue<Send> sends = new ArrayDeque<>();
    private boolean sending;

    PendingOutput(TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        this.emitter = new Emitter(context, new HoldingCollector());
        this.ends = new EndSignals(context);
    }

    /** Results go into their bundles at once, while they are in the processor's cache. A dead letter must wait for the save. */
    void add(Tuple anchor, Row input, RecordId id, RecordedOutput recorded, @Nullable Throwable cause)
            throws IOException {
        if (recorded.rejection() == null) {
            recorded.send(emitter, anchor, input, id, null);
        } else {
            sends.add(() -> recorded.send(emitter, anchor, input, id, cause));
        }
    }

    /** Runs once the checkpoint is saved. */
    void afterwards(Runnable noting) {
        sends.add(noting::run);
    }

    /** For output that is made only once the checkpoint is saved. If it throws, it is run again. */
    void later(Send send) {
        sends.add(send);
    }

    /** Only what runs {@link #later} may reject through it. */
    Emitter emitter() {
        return emitter;
    }

    /** Always passes a list of anchors: in a topology with a Storm stateful bolt, the emit without one throws. */
    void signal(String stream, List<Tuple> anchors, List<Object> values) {
        emitter.flush();
        sends.add(() -> {
            emitter.flush();
            collector.emit(stream, anchors, values);
        });
    }

    /** Forwards the end signal once every upstream task has sent it. Ignores any other tuple. */
    void forwardEnd(Tuple tuple) {
        if (Streams.isEnd(tuple) && ends.arrive(tuple.getSourceTask())) {
            signal(Streams.END, List.of(tuple), new ArrayList<>());
        }
    }

    /** After a failure, the next call resumes with the tuple that failed. */
    void send() throws IOException {
        emitter.flush();
        sending = true;
        try {
            while (!sends.isEmpty()) {
                sends.element().run();
                sends.remove();
            }
        } finally {
            emitter.flush();
            sending = false;
        }
    }

    /** Puts off what is emitted before the save. */
    private final class HoldingCollector extends OutputCollector {
        HoldingCollector() {
            super(collector);
        }

        @Override
        public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
            if (sending) {
                return collector.emit(stream, anchors, values);
            }
            sends.add(() -> collector.emit(stream, anchors, values));
            return List.of();
        }

        @Override
        public void emitDirect(int task, String stream, Collection<Tuple> anchors, List<Object> values) {
            if (sending) {
                collector.emitDirect(task, stream, anchors, values);
            } else {
                sends.add(() -> collector.emitDirect(task, stream, anchors, values));
            }
        }
    }
}
