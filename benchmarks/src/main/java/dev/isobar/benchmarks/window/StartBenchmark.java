package dev.isobar.benchmarks.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.sandbox.daemon.Jvm;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** From starting a JVM to the first frame that shows a sample's cards, against the first frame of an empty window. */
public final class StartBenchmark implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        String java = Jvm.executable();
        Path arguments = bench.repository().resolve("app/target/java.args");
        String samples = bench.repository().resolve("samples").toString();
        String shareClasses =
                bench.repository().resolve("installer/unix/share-classes").toString();
        String list = bench.scratch().resolve("classes.list").toString();
        String archive = bench.scratch().resolve("classes.jsa").toString();
        runToEnd(List.of(shareClasses, "list", list, samples, java, "@" + arguments));
        runToEnd(List.of(shareClasses, "dump", list, archive, java, "@" + arguments));

        // The launcher's options, class path and archive, with another main class at the end of that path.
        Path emptyArguments = Files.writeString(
                bench.scratch().resolve("empty.args"),
                Files.readString(arguments)
                        .replace(
                                "\"\ndev.isobar.app.Main",
                                File.pathSeparator + bench.repository().resolve("benchmarks/target/classes") + "\"\n"
                                        + EmptyWindow.class.getName()));
        boolean hasDisplay = System.getenv("DISPLAY") != null
                || !System.getProperty("os.name").equals("Linux");
        List<String> jvm = Stream.concat(
                        Stream.of(
                                java,
                                "-Xshare:on",
                                "-XX:SharedArchiveFile=" + archive,
                                "-Disobar.exitAfterFirstFrame=true",
                                "-Disobar.samples=" + samples,
                                "-Dprism.order=sw"),
                        hasDisplay ? Stream.of() : Stream.of("-Dglass.platform=Monocle", "-Dmonocle.platform=Headless"))
                .toList();
        String sample = bench.sample("flight-delays").toString();
        List<Series> times = bench.alternate(
                9,
                new Bench.Side("Isobar", () -> millisUntilPrinted("Drew 4 cards.", jvm, "@" + arguments, sample)),
                new Bench.Side(
                        "an empty window", () -> millisUntilPrinted("Drew 0 cards.", jvm, "@" + emptyArguments)));
        return List.of(new Ratio(
                "Start to a usable canvas" + (hasDisplay ? "" : ", no display"), "ms", times.get(0), times.get(1)));
    }

    private static void runToEnd(List<String> command) throws IOException, InterruptedException {
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException("Failed: " + command);
        }
    }

    private static double millisUntilPrinted(String line, List<String> jvm, String... arguments)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(
                        Stream.concat(jvm.stream(), Stream.of(arguments)).toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader output = process.inputReader(UTF_8)) {
            if (output.lines().noneMatch(line::equals)) {
                throw new IOException("The window drew nothing: " + String.join(" ", arguments));
            }
            return (System.nanoTime() - start) / 1e6;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
