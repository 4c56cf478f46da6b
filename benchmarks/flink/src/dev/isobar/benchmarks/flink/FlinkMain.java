package dev.isobar.benchmarks.flink;

import dev.isobar.benchmarks.input.Job;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Runs one job on a cluster inside this JVM, until its input ends. */
public final class FlinkMain {
    private static final String LOOPBACK = "127.0.0.1";

    private FlinkMain() {}

    /** Arguments: the job, the scoreboard, the file of campaigns, and the folder for checkpoints. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a halt.
    public static void main(String[] args) throws Exception {
        // Only the benchmark ends the input.
        ProcessHandle.current()
                .parent()
                .orElseThrow()
                .onExit()
                .thenRun(() -> Runtime.getRuntime().halt(1));
        Job job = Job.valueOf(args[0]);
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(
                Runtime.getRuntime().availableProcessors(), configuration(Path.of(args[3])));
        switch (job) {
            case AD_CAMPAIGNS -> AdCampaignsJob.addTo(flink, args[1], args[2]);
            case RUNNING_COUNT -> RunningCountJob.addTo(flink, args[1]);
            case WINDOWED_JOIN -> WindowedJoinJob.addTo(flink, args[1]);
        }
        flink.execute(job.id());
    }

    private static Configuration configuration(Path checkpoints) {
        return new Configuration()
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofSeconds(1))
                .set(CheckpointingOptions.CHECKPOINT_STORAGE, "filesystem")
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        checkpoints.toUri().toString())
                .set(StateBackendOptions.STATE_BACKEND, "hashmap")
                .set(PipelineOptions.OBJECT_REUSE, true)
                // A type that would fall back on Kryo is then an error.
                .set(PipelineOptions.GENERIC_TYPES, false)
                // At full speed the default of 200 ms would keep many finished windows in the state.
                .set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ofMillis(50))
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none")
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.ADDRESS, LOOPBACK);
    }
}
