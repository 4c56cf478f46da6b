package dev.isobar.benchmarks.throughput;

import com.codahale.metrics.MetricRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.storm.metrics2.MetricRegistryProvider;
import org.apache.storm.metrics2.reporters.StormReporter;

/**
 * Runs in the worker of each side, and logs the spout's acks ten times a second. Storm's own reports have no finer clock
 * than the second.
 */
public final class AckLog implements StormReporter {
    static final String FILE = "file";

    /** What the spout had acked, and the processor time that the worker had used, at one moment. */
    record Sample(long nanos, long acked, long cpuNanos) {
        static Sample parse(String line) {
            String[] parts = line.split(" ", -1);
            return new Sample(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
        }

        String line() {
            return nanos + " " + acked + " " + cpuNanos + "\n";
        }
    }

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task lasts until stop().
    public void prepare(
            MetricRegistryProvider metrics, Map<String, Object> config, Map<String, Object> reporterConfig) {
        Path file = Path.of(String.valueOf(reporterConfig.get(FILE)));
        thread.scheduleAtFixedRate(() -> appendSample(metrics.getRegistry(), file), 0, 100, TimeUnit.MILLISECONDS);
    }

    /** Storm calls only the other overload. */
    @Override
    @Deprecated
    public void prepare(MetricRegistry metrics, Map<String, Object> config, Map<String, Object> reporterConfig) {}

    private static void appendSample(MetricRegistry metrics, Path file) {
        long acked = metrics
                .getCounters(
                        (name, counter) -> name.contains(".events.default.") && name.endsWith("__ack-count-default"))
                .values()
                .stream()
                .mapToLong(counter -> counter.getCount())
                .sum();
        long cpu =
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
        try {
            Files.writeString(
                    file,
                    new Sample(System.nanoTime(), acked, cpu).line(),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void start() {}

    @Override
    public void stop() {
        thread.shutdownNow();
    }

    @Override
    public void close() {
        stop();
    }
}
