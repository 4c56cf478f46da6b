package dev.isobar.compiler.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;

/** Runs a topology's class in another JVM, on the class path that a worker will have. The user's code stays out of Isobar's. */
public final class Loader {
    private static final int TIMEOUT_SECONDS = 120;
    private static final int MAX_OUTPUT_BYTES = 1 << 20;

    private static final byte[] NO_INPUT = {};

    private Loader() {}

    /** Writes the topology's Thrift form to {@code thrift}, even if Storm then finds it invalid, and returns its config as JSON. */
    public static String load(Path jar, String className, List<Path> workerLibraries, Path thrift)
            throws IOException, InterruptedException {
        Path config = thrift.resolveSibling("config.json");
        run(
                "The topology does not load",
                LoaderMain.class,
                Stream.concat(workerLibraries.stream(), Stream.of(jar)).toList(),
                List.of(className, thrift.toString(), config.toString()),
                NO_INPUT,
                thrift.resolveSibling("load.log"));
        return Files.readString(config);
    }

    /** The streams that a component declares: an instance of the class, or what its static {@code make()} returns. */
    public static Map<String, StreamInfo> streams(String className, boolean isMaker, List<Path> classPath, Path scratch)
            throws IOException, InterruptedException {
        Path answer = scratch.resolve("streams.thrift");
        run(
                isMaker
                        ? "The class does not tell its streams"
                        : "The class does not tell its streams without its arguments",
                StreamsMain.class,
                classPath,
                List.of(className, String.valueOf(isMaker), answer.toString()),
                NO_INPUT,
                scratch.resolve("streams.log"));
        ComponentCommon common = new ComponentCommon();
        try {
            new TDeserializer().deserialize(common, Files.readAllBytes(answer));
        } catch (TException e) {
            throw new IOException("Cannot read the streams of " + className, e);
        }
        return common.get_streams();
    }

    /** Runs one of this module's main classes. If that fails, the message is {@code failure} and what it printed. */
    public static void run(
            String failure, Class<?> main, List<Path> classPath, List<String> arguments, byte[] input, Path log)
            throws IOException, InterruptedException {
        Process child = ChildJvm.of(classPath, main, arguments.toArray(String[]::new))
                .redirectOutput(log.toFile())
                .start();
        try {
            try (OutputStream in = child.getOutputStream()) {
                in.write(input);
            }
            if (!child.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException(failure + " in " + TIMEOUT_SECONDS + " s");
            }
            if (child.exitValue() != 0) {
                try (InputStream output = Files.newInputStream(log)) {
                    throw new IOException(failure + ".\n" + new String(output.readNBytes(MAX_OUTPUT_BYTES), UTF_8));
                }
            }
        } finally {
            child.descendants().forEach(ProcessHandle::destroyForcibly);
            child.destroyForcibly();
        }
    }
}
