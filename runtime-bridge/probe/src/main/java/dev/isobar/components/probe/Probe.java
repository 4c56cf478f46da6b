package dev.isobar.components.probe;

import com.codahale.metrics.MetricRegistry;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.metrics2.MetricRegistryProvider;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.metrics2.reporters.StormReporter;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops a worker's probe. It is a metrics reporter, because Storm creates those before the executors and
 * gives them the registry that has the queue lengths.
 */
public final class Probe implements StormReporter {
    static final String TASK_DATA = "isobar.probe";

    private @Nullable ReportWriter reports;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread daemon = new Thread(work, "isobar-probe");
        daemon.setDaemon(true);
        return daemon;
    });

    /** The meter of a task's executor; absent where the probe is off. */
    public static Optional<ExecutorMeter> of(TopologyContext context) {
        return ofTask(context).map(task -> task.executor);
    }

    /**
     * For a task that feeds its own meter; call from {@code open} or {@code prepare}. Removes {@link ProbeHook},
     * because Storm allocates an event object for each emit, execute and ack of a task that has a hook.
     */
    public static Optional<TaskMeter> takeOver(TopologyContext context) {
        context.getHooks().removeIf(ProbeHook.class::isInstance);
        return ofTask(context);
    }

    /** Absent where the probe is off. */
    public static Optional<TaskMeter> ofTask(TopologyContext context) {
        return Optional.ofNullable((TaskMeter) context.getTaskData(TASK_DATA));
    }

    @Override
    public void prepare(MetricRegistryProvider metrics, Map<String, Object> config, Map<String, Object> own) {
        String logs = System.getProperty("workers.artifacts");
        String port = System.getProperty("worker.port");
        if (logs != null && port != null && metrics instanceof StormMetricRegistry registry) {
            Path folder = Path.of(logs, String.valueOf(config.get(Config.STORM_ID)), port);
            WorkerMeter worker =
                    new WorkerMeter(registry, Objects.equals(config.get(ConfigKeys.PROBE_ALWAYS_SAMPLING), true));
            ProbeRegistry.begin(worker);
            reports = new ReportWriter(worker, folder);
        }
    }

    /** Storm calls only the overload above. */
    @Override
    @Deprecated
    public void prepare(MetricRegistry metrics, Map<String, Object> config, Map<String, Object> own) {}

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures, and lasts until stop().
    public void start() {
        if (reports != null) {
            thread.scheduleWithFixedDelay(reports::tick, 0, ReportWriter.TICK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void stop() {
        thread.shutdown();
        if (reports != null) {
            reports.finish();
        }
    }

    @Override
    public void close() {
        stop();
    }
}
