package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.sandbox.daemon.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the jobs of the module in {@code benchmarks/flink}, each in a JVM that has Flink's class path and not Isobar's. */
final class FlinkRunners {
    private static final String MAIN = "dev.isobar.benchmarks.flink.FlinkMain";

    private final Path scratch;
    private final Workload workload;
    private final String classPath;

    FlinkRunners(Bench bench, Workload workload) throws IOException {
        this.scratch = bench.scratch();
        this.workload = workload;
        Path target = bench.repository().resolve("benchmarks/flink/target");
        this.classPath = target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath"));
    }

    Runner of(Job job) {
        return new Runner("Flink", 1, () -> {
            Path folder = Files.createTempDirectory(scratch, "flink");
            List<String> command = new ArrayList<>(List.of(Jvm.executable()));
            command.addAll(Runner.HEAP);
            command.addAll(List.of(
                    "-Djava.io.tmpdir=" + folder,
                    "-cp",
                    classPath,
                    MAIN,
                    job.name(),
                    workload.scoreboard().toString(),
                    workload.campaigns().toString(),
                    folder.resolve("checkpoints").toString()));
            Process jvm = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("flink.log").toFile())
                    .start();
            return jvm::destroyForcibly;
        });
    }
}
