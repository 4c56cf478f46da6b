package dev.isobar.components.probe;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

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

    /** {@code copies} is the sum, over the records, of the tasks that each went to. */
    public void spoutEmitted(String stream, int records, int copies) {
        clock.worked();
        component.output(stream).emitted(records, copies);
        if (records > 1) {
            executor.worker.queues.noteBundle();
        }
    }

    /**
     * Counts a spout's ack. The latency represents {@code weight} tuples; the weight is 0 if the tuple was not timed.
     */
    public void completed(String stream, int records, long nanos, int weight) {
        clock.worked();
        component.output(stream).completed(records, nanos, weight);
    }

    public void lost(String stream, int records) {
        component.output(stream).failed(records);
    }

    /** For a spout that has a tuple to emit but too many in flight: its next wait counts as back-pressure. */
    public void holdBack() {
        clock.holdBack();
    }

    /** On the executor's thread, after {@code execute}. */
    public void executed(Tuple tuple) {
        InputMeter input = inputOf(tuple);
        BundledRecords bundle = bundleIn(tuple);
        if (bundle != null) {
            executed(input, bundle);
        } else if (component.metersItself) {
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

    /** A bundle's time is shared among its records, and one of them stands for all as a sample of the keys. */
    private void executed(InputMeter input, BundledRecords bundle) {
        int weight = component.metersItself ? 0 : clock.executed();
        if (weight > 0) {
            List<?> any = bundle.values(ThreadLocalRandom.current().nextInt(bundle.size()));
            input.timed(any, clock.finishSample() / bundle.size(), weight * bundle.size());
        }
        input.executed(bundle);
        executor.worker.queues.noteBundle();
        clock.skip();
    }

    public void boltEmitted(String stream, int records, int copies) {
        if (!component.metersItself) {
            component.output(stream).emitted(records, copies);
        }
    }

    /** {@code millis} is the process latency, or negative for a tuple outside Storm's sample. */
    void acked(Tuple tuple, long millis) {
        inputOf(tuple).acked(recordsIn(tuple), component.metersItself ? -1 : TimeUnit.MILLISECONDS.toNanos(millis));
    }

    void failed(Tuple tuple) {
        inputOf(tuple).failed(recordsIn(tuple));
    }

    /** Wraps a bolt's collector to count its emits and acks. */
    public OutputCollector counting(OutputCollector collector, boolean tracked) {
        return new OutputCollector(collector) {
            @Override
            public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
                List<Integer> tasks = collector.emit(stream, anchors, values);
                boltEmitted(stream, 1, tasks.size());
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

    private static @Nullable BundledRecords bundleIn(Tuple tuple) {
        return tuple.size() == 1 && tuple.getValue(0) instanceof BundledRecords bundle ? bundle : null;
    }

    private static int recordsIn(Tuple tuple) {
        BundledRecords bundle = bundleIn(tuple);
        return bundle == null ? 1 : bundle.size();
    }

    private InputMeter inputOf(Tuple tuple) {
        return component.input(tuple.getSourceComponent(), tuple.getSourceStreamId());
    }
}
