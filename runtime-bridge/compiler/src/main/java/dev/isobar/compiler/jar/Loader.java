package dev.isobar.compiler.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a topology's class in another JVM, on the class path that a worker will have. The user's code stays out of Isobar's. */
public final class Loader {
    private static final int TIMEOUT_SECONDS = 120;

    private Loader() {}

    /** Writes the topology's Thrift form to {@code thrift}, and returns its config as JSON. */
    public static String load(Path jar, String className, List<Path> workerLibraries, Path thrift)
            throws IOException, InterruptedException {
        Path config = thrift.resolveSibling("config.json");
        Path log = thrift.resolveSibling("load.log");
        List<Path> classPath =
                Stream.concat(workerLibraries.stream(), Stream.of(jar)).toList();
        Process child = ChildJvm.of(classPath, LoaderMain.class, className, thrift.toString(), config.toString())
                .redirectOutput(log.toFile())
                .start();
        try {
            if (!child.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("The topology did not load in " + TIMEOUT_SECONDS + " s");
            }
            if (child.exitValue() != 0) {
                throw new IOException("The topology does not load.\n" + new String(Files.readAllBytes(log), UTF_8));
            }
            return Files.readString(config);
        } finally {
            child.destroyForcibly();
        }
    }
}
