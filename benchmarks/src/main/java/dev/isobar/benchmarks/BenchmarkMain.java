package dev.isobar.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.benchmarks.build.EditToJar;
import dev.isobar.benchmarks.freshness.Freshness;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.heap.DayOfWatching;
import dev.isobar.benchmarks.idle.IdleCards;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.run.FirstNumbers;
import dev.isobar.benchmarks.throughput.CommitLatency;
import dev.isobar.benchmarks.throughput.LargeState;
import dev.isobar.benchmarks.throughput.Namespaces;
import dev.isobar.benchmarks.throughput.ProbeCost;
import dev.isobar.benchmarks.throughput.SandboxSpeed;
import dev.isobar.benchmarks.throughput.ScaleOut;
import dev.isobar.benchmarks.throughput.Throughput;
import dev.isobar.benchmarks.watch.WatchingAFleet;
import dev.isobar.benchmarks.window.FramesBenchmark;
import dev.isobar.benchmarks.window.OpenBenchmark;
import dev.isobar.benchmarks.window.StartBenchmark;
import dev.isobar.sandbox.daemon.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    @CommandLine.Option(
            names = "--size",
            paramLabel = "FACTOR",
            description = "Scales how long a topology is warmed up and measured, and below 1 also its keys.")
    private double size = 1;

    @CommandLine.Option(names = "--store", paramLabel = "URL", description = "A state store for scale-out to measure.")
    private List<String> stores = new ArrayList<>();

    /** By the name that selects each on the command line, in the order in which they run. */
    static Map<String, Benchmark> all() {
        Map<String, Benchmark> all = new LinkedHashMap<>();
        all.put("frames", new FramesBenchmark());
        all.put("open", new OpenBenchmark());
        all.put("start", new StartBenchmark());
        all.put("heap", new DayOfWatching());
        all.put("watch", new WatchingAFleet());
        all.put("edit-to-jar", new EditToJar());
        all.put("throughput", new Throughput(Job.values()));
        all.put("large-state", new LargeState());
        all.put("sandbox-speed", new SandboxSpeed());
        all.put("idle-cards", new IdleCards());
        all.put("scale-out", new ScaleOut());
        all.put("namespaces", new Namespaces(Job.values()));
        all.put("commit-latency", new CommitLatency());
        all.put("first-numbers", new FirstNumbers());
        all.put("freshness", new Freshness());
        all.put("probe-cost", new ProbeCost());
        return all;
    }

    /** Also each job of {@code throughput} and {@code namespaces} by itself. */
    static Map<String, Benchmark> allAndParts() {
        Map<String, Benchmark> known = all();
        for (Job job : Job.values()) {
            known.put("throughput:" + job.id(), new Throughput(job));
            known.put("namespaces:" + job.id(), new Namespaces(job));
        }
        return known;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new BenchmarkMain()).execute(args));
    }

    /** The exit status is 1 if a benchmark could not be run. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!allAndParts().keySet().containsAll(names)) {
            System.err.println(
                    "The benchmarks are: " + String.join(", ", allAndParts().keySet()));
            return CommandLine.ExitCode.USAGE;
        }
        if (!(size > 0)) {
            System.err.println("The size must be more than 0");
            return CommandLine.ExitCode.USAGE;
        }
        List<List<String>> rows = new ArrayList<>(List.of(Ratio.HEADINGS));
        int status = CommandLine.ExitCode.OK;
        for (String name : names.isEmpty() ? all().keySet() : names) {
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
        List<String> prefix;
        try {
            prefix = requireNonNull(allAndParts().get(name)).commandPrefix();
        } catch (IOException e) {
            System.err.println(name + " cannot run here. " + e.getMessage());
            return false;
        }
        Path folder = Files.createTempDirectory("isobar-benchmark");
        Path results = folder.resolve("results.tsv");
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        ProcessBuilder child = new ProcessBuilder(
                        Jvm.executable(),
                        "-XX:+UseSerialGC",
                        "-Dfile.encoding=UTF-8",
                        // In a user namespace, Java would take root's home.
                        "-Duser.home=" + System.getProperty("user.home"),
                        "-Disobar.log=" + folder.resolve("isobar.log"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Fork.class.getName(),
                        name,
                        System.getProperty("isobar.repository"),
                        scratch.toString(),
                        String.valueOf(rounds),
                        String.valueOf(size),
                        results.toString())
                .inheritIO();
        child.command().addAll(0, prefix);
        child.command().addAll(stores);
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
