package dev.isobar.components.probe;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.Time;

/** One task's counts. {@link ProbeHook} feeds it, unless the task has {@linkplain Probe#takeOver taken it over}. */
public final class TaskMeter {
    final ExecutorMeter executor;

    private final ComponentMeter component;
    private final ExecutorClock clock;

    TaskMeter(ExecutorMeter executor, ComponentMeter component) {
        this.executor = executor;
        this.component = component;
        this.clock = executor.clock;
    }

    public void spoutEmitted(String stream, int copies) {
        clock.worked();
        component.output(stream).emitted(copies);
    }

    /** Its latency stands for {@code weight} tuples, which is 0 for one that was not timed. */
    public void completed(String stream, long nanos, int weight) {
        clock.worked();
        component.output(stream).completed(nanos, weight);
    }

    public void lost(String stream) {
        component.output(stream).lost();
    }

    /** A spout says so when it has a tuple to send and waits for those in flight: its next wait is back-pressure. */
    public void holdBack() {
        clock.holdBack();
    }

    /** On the executor's thread, after {@code execute}. */
    public void executed(Tuple tuple) {
        InputMeter input = inputOf(tuple);
        if (component.metersItself) {
            clock.worked();
            boolean unused = input.executed(tuple.getValues());
        } else if (input.carriesData) {
            int weight = clock.executed();
            if (weight > 0) {
                input.timed(tuple.getValues(), clock.lap(), weight);
            }
            // The probe's own work is not part of the next tuple's time.
            if (input.executed(tuple.getValues()) || weight > 0) {
                clock.passedOver();
            }
        } else {
            clock.passedOver();
        }
    }

    void boltEmitted(String stream, int copies) {
        if (!component.metersItself) {
            component.output(stream).emitted(copies);
        }
    }

    /** The time from execute to ack is below 0 outside Storm's sample. */
    void acked(Tuple tuple, long millis) {
        inputOf(tuple).acked(component.metersItself ? -1 : TimeUnit.MILLISECONDS.toNanos(millis));
    }

    void failed(Tuple tuple) {
        inputOf(tuple).failed();
    }

    /** Counts what a bolt emits and acks through it. */
    public OutputCollector counting(OutputCollector collector, boolean tracked) {
        return new OutputCollector(collector) {
            @Override
            public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
                List<Integer> tasks = collector.emit(stream, anchors, values);
                boltEmitted(stream, tasks.size());
                return tasks;
            }

            @Override
            public void ack(Tuple tuple) {
                collector.ack(tuple);
                // As Storm's own counts, which have no acks where nothing is tracked.
                if (tracked) {
                    Long sampledAt = ((TupleImpl) tuple).getProcessSampleStartTime();
                    acked(tuple, sampledAt == null ? -1 : Time.deltaMs(sampledAt));
                }
            }
        };
    }

    private InputMeter inputOf(Tuple tuple) {
        return component.input(tuple.getSourceComponent(), tuple.getSourceStreamId());
    }
}
