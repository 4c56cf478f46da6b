package dev.isobar.components.probe;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.TupleUtils;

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

    /**
     * Counts a spout's ack. The latency represents {@code weight} tuples; the weight is 0 if the tuple was not timed.
     */
    public void completed(String stream, long nanos, int weight) {
        clock.worked();
        component.output(stream).completed(nanos, weight);
    }

    public void lost(String stream) {
        component.output(stream).failed();
    }

    /** For a spout that has a tuple to emit but too many in flight: its next wait counts as back-pressure. */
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
                input.timed(tuple.getValues(), clock.finishSample(), weight);
            }
            // The probe's own work is not part of the next tuple's time.
            if (input.executed(tuple.getValues()) || weight > 0) {
                clock.skip();
            }
        } else if (TupleUtils.isTick(tuple)) {
            clock.ticked();
        } else {
            clock.skip();
        }
    }

    void boltEmitted(String stream, int copies) {
        if (!component.metersItself) {
            component.output(stream).emitted(copies);
        }
    }

    /** {@code millis} is the process latency, or negative for a tuple outside Storm's sample. */
    void acked(Tuple tuple, long millis) {
        inputOf(tuple).acked(component.metersItself ? -1 : TimeUnit.MILLISECONDS.toNanos(millis));
    }

    void failed(Tuple tuple) {
        inputOf(tuple).failed();
    }

    /** Wraps a bolt's collector to count its emits and acks. */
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
                // Like Storm, count no acks in a topology with no ackers.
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
