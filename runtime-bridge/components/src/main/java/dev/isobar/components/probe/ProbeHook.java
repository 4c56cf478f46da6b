package dev.isobar.components.probe;

import java.util.List;
import java.util.Map;
import org.apache.storm.daemon.Acker;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.hooks.info.BoltAckInfo;
import org.apache.storm.hooks.info.BoltExecuteInfo;
import org.apache.storm.hooks.info.BoltFailInfo;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.hooks.info.SpoutFailInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Meters one task. Storm calls a hook for every tuple, whatever its own sample rate. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
public final class ProbeHook extends BaseTaskHook {
    private List<ITaskHook> hooks;
    private @Nullable ComponentMeter meter;
    private Clock clock;
    private boolean spout;

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context) {
        hooks = context.getHooks();
        String id = context.getThisComponentId();
        if (Utils.isSystemId(id)) {
            return;
        }
        try {
            Assembly.onThisThread().map(Assembly::executor).ifPresent(executor -> {
                spout = context.getRawTopology().get_spouts().containsKey(id);
                clock = executor.clock;
                meter = executor.addTask(context, spout);
                context.setTaskData(Probe.TASK_DATA, executor);
            });
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ProbeHook.class).warn("Isobar's probe leaves out {}.", id, e);
        }
    }

    @Override
    public void emit(EmitInfo info) {
        if (meter == null) {
            // An acker, which is busier than any bolt. With no hook left, Storm stops describing its tuples.
            // Only here does Storm walk the list by index, so that it may shrink.
            hooks.remove(this);
        } else if (!meter.metersItself && !isSystem(info.stream)) {
            meter.emitted(info.stream, info.outTasks.size());
            if (spout) {
                clock.worked();
            }
        }
    }

    @Override
    public void spoutAck(SpoutAckInfo info) {
        if (meter != null) {
            clock.worked();
            meter.completed(streamOf(info.messageId), info.completeLatencyMs == null ? -1 : info.completeLatencyMs);
        }
    }

    @Override
    public void spoutFail(SpoutFailInfo info) {
        if (meter != null) {
            meter.lost(streamOf(info.messageId));
        }
    }

    @Override
    public void boltExecute(BoltExecuteInfo info) {
        if (meter == null) {
            return;
        }
        InputMeter input = inputOf(meter, info.tuple);
        if (!input.carriesData) {
            clock.passedOver();
            return;
        }
        int weight = clock.executed();
        if (weight > 0) {
            long nanos = clock.lap();
            if (!meter.metersItself) {
                input.timed(info.tuple.getValues(), nanos, weight);
            }
        }
        // The probe's own work is not part of the next tuple's time.
        if (input.executed(info.tuple.getValues()) || weight > 0) {
            clock.passedOver();
        }
    }

    @Override
    public void boltAck(BoltAckInfo info) {
        if (meter != null) {
            inputOf(meter, info.tuple)
                    .acked(info.processLatencyMs == null || meter.metersItself ? -1 : info.processLatencyMs);
        }
    }

    @Override
    public void boltFail(BoltFailInfo info) {
        if (meter != null) {
            inputOf(meter, info.tuple).failed();
        }
    }

    private static InputMeter inputOf(ComponentMeter meter, Tuple tuple) {
        return meter.input(tuple.getSourceComponent(), tuple.getSourceStreamId());
    }

    @SuppressWarnings("ReferenceEquality") // A short cut for the constants that nearly every emit has.
    private static boolean isSystem(String stream) {
        return stream == Acker.ACKER_ACK_STREAM_ID
                || stream == Acker.ACKER_INIT_STREAM_ID
                || (stream != Utils.DEFAULT_STREAM_ID && Utils.isSystemId(stream));
    }

    private static String streamOf(Object messageId) {
        return messageId instanceof OnStream known ? known.stream() : ComponentMeter.UNKNOWN_STREAM;
    }
}
