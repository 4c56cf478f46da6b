package dev.isobar.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Ratio;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** The child JVM that runs one benchmark, and writes its result rows to a file for {@link BenchmarkMain}. */
public final class Fork {
    private Fork() {}

    /** Arguments: the benchmark's name, the repository, the scratch folder, the rounds (0 for the default), the size, the result file, any stores. */
    @SuppressWarnings("CatchAndPrintStackTrace") // The JVM must exit even if the benchmark left threads.
    public static void main(String[] args) {
        int status = 1;
        try {
            int rounds = Integer.parseInt(args[3]);
            Bench bench = new Bench(
                    Path.of(args[1]),
                    Path.of(args[2]),
                    rounds > 0 ? OptionalInt.of(rounds) : OptionalInt.empty(),
                    Double.parseDouble(args[4]),
                    List.of(args).subList(6, args.length));
            List<Ratio> results =
                    requireNonNull(BenchmarkMain.allAndParts().get(args[0])).run(bench);
            Files.write(
                    Path.of(args[5]),
                    results.stream().map(row -> String.join("\t", row.cells())).toList());
            status = 0;
        } catch (Exception | Error e) {
            e.printStackTrace();
        }
        System.exit(status);
    }
}
