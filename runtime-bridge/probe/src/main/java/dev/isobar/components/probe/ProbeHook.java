package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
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
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Meters one task from outside. Storm calls a hook for every tuple, whatever its own sample rate. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
public final class ProbeHook extends BaseTaskHook {
    private List<ITaskHook> hooks;
    private @Nullable TaskMeter meter;
    private boolean spout;

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context) {
        hooks = context.getHooks();
        String id = context.getThisComponentId();
        ProbeRegistry.onThisThread().ifPresent(registry -> registry.addTask(context.getThisTaskId()));
        if (Utils.isSystemId(id)) {
            ProbeRegistry.onThisThread().ifPresent(ProbeRegistry::excludeExecutor);
            return;
        }
        try {
            ProbeRegistry.onThisThread().map(ProbeRegistry::executor).ifPresent(executor -> {
                spout = context.getRawTopology().get_spouts().containsKey(id);
                meter = executor.addTask(context, spout);
                context.setTaskData(Probe.TASK_DATA, meter);
            });
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ProbeHook.class).warn("Isobar's probe leaves out {}.", id, e);
        }
    }

    @Override
    public void emit(EmitInfo info) {
        if (meter == null) {
            // This is an acker, which is busier than any bolt. With no hook left, Storm allocates no events for it.
            // Only in emit() does Storm iterate over the hooks by index, so only here is removal safe.
            hooks.remove(this);
        } else if (!isSystem(info.stream)) {
            if (spout) {
                meter.spoutEmitted(info.stream, 1, info.outTasks.size());
            } else {
                meter.boltEmitted(info.stream, 1, info.outTasks.size());
            }
        }
    }

    /** Storm does not tell a hook on which stream the tuple went. */
    @Override
    public void spoutAck(SpoutAckInfo info) {
        if (meter != null) {
            Long millis = info.completeLatencyMs;
            meter.completed(
                    ProbeReport.Output.UNKNOWN_STREAM,
                    1,
                    millis == null ? 0 : TimeUnit.MILLISECONDS.toNanos(millis),
                    millis == null ? 0 : 1);
        }
    }

    @Override
    public void spoutFail(SpoutFailInfo info) {
        if (meter != null) {
            meter.lost(ProbeReport.Output.UNKNOWN_STREAM, 1);
        }
    }

    @Override
    public void boltExecute(BoltExecuteInfo info) {
        if (meter != null) {
            meter.executed(info.tuple);
        }
    }

    @Override
    public void boltAck(BoltAckInfo info) {
        if (meter != null) {
            meter.acked(info.tuple, info.processLatencyMs == null ? -1 : info.processLatencyMs);
        }
    }

    @Override
    public void boltFail(BoltFailInfo info) {
        if (meter != null) {
            meter.failed(info.tuple);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A short cut for the constants that nearly every emit has.
    private static boolean isSystem(String stream) {
        return stream == Acker.ACKER_ACK_STREAM_ID
                || stream == Acker.ACKER_INIT_STREAM_ID
                || (stream != Utils.DEFAULT_STREAM_ID && Utils.isSystemId(stream));
    }
}
