package dev.isobar.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.isobar.benchmarks.build.EditToJar;
import dev.isobar.benchmarks.freshness.Freshness;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.heap.DayOfWatching;
import dev.isobar.benchmarks.run.FirstNumbers;
import dev.isobar.benchmarks.throughput.ProbeCost;
import dev.isobar.benchmarks.throughput.Throughput;
import dev.isobar.benchmarks.window.FramesBenchmark;
import dev.isobar.benchmarks.window.OpenBenchmark;
import dev.isobar.benchmarks.window.StartBenchmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine;

/** Runs benchmarks, each in a new JVM, and prints one Markdown table. */
@CommandLine.Command(name = "benchmarks/run", description = "Runs the named benchmarks, or all of them.")
public final class BenchmarkMain implements Callable<Integer> {
    @CommandLine.Parameters(paramLabel = "NAME")
    private List<String> names = new ArrayList<>();

    @CommandLine.Option(names = "--rounds", paramLabel = "N", description = "How often each side is measured.")
    private int rounds;

    static List<Benchmark> all() {
        List<Benchmark> all = new ArrayList<>();
        all.add(new FramesBenchmark());
        all.add(new OpenBenchmark());
        all.add(new StartBenchmark());
        all.add(new DayOfWatching());
        all.add(new EditToJar());
        all.add(new Throughput(/* exact= */ false));
        all.add(new Throughput(/* exact= */ true));
        all.add(new FirstNumbers());
        all.add(new Freshness());
        all.add(new ProbeCost());
        return all;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new BenchmarkMain()).execute(args));
    }

    /** The exit status is 1 if a benchmark could not be run. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> known = all().stream().map(Benchmark::name).toList();
        if (!known.containsAll(names)) {
            System.err.println("The benchmarks are: " + String.join(", ", known));
            return CommandLine.ExitCode.USAGE;
        }
        List<List<String>> rows = new ArrayList<>(List.of(Ratio.HEADINGS));
        int status = CommandLine.ExitCode.OK;
        for (String name : names.isEmpty() ? known : names) {
            if (!run(name, rows)) {
                status = CommandLine.ExitCode.SOFTWARE;
            }
        }
        System.out.printf(
                "%d cores, %s on %s, Java %s%n%n%s%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                System.getProperty("java.version"),
                table(rows));
        return status;
    }

    private boolean run(String name, List<List<String>> rows) throws IOException, InterruptedException {
        System.err.println(name);
        Path folder = Files.createTempDirectory("isobar-benchmark");
        Path results = folder.resolve("results.tsv");
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        ProcessBuilder child = new ProcessBuilder(Bench.java(
                        List.of(
                                "-XX:+UseSerialGC",
                                "-Dfile.encoding=UTF-8",
                                "-Disobar.log=" + folder.resolve("isobar.log")),
                        Fork.class,
                        name,
                        System.getProperty("isobar.repository"),
                        scratch.toString(),
                        String.valueOf(rounds),
                        results.toString()))
                .inheritIO();
        child.environment().put("ISOBAR_HOME", scratch.resolve("home").toString());
        if (child.start().waitFor() != 0) {
            System.err.println(name + " failed. Its files are in " + folder);
            return false;
        }
        Files.readAllLines(results).forEach(line -> rows.add(List.of(line.split("\t", -1))));
        PathUtils.deleteDirectory(folder);
        return true;
    }

    private static String table(List<List<String>> rows) {
        List<Integer> widths = IntStream.range(0, Ratio.HEADINGS.size())
                .mapToObj(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toList();
        String format = widths.stream().map(width -> "%-" + width + "s").collect(joining(" | ", "| ", " |"));
        List<List<String>> withSeparator = new ArrayList<>(rows);
        withSeparator.add(1, widths.stream().map("-"::repeat).toList());
        return withSeparator.stream()
                .map(row -> format.formatted(row.toArray()))
                .collect(joining("\n"));
    }
}
