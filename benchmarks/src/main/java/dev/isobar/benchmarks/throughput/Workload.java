package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.input.AdEvents;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.benchmarks.input.Visits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The input that all sides of a benchmark share, and the turns that they take on it. */
final class Workload {
    static final Duration WARM_UP = Duration.ofSeconds(30);

    /** Where the sides differ in how much they have to compile. On two busy cores the JIT is still at work after half of this. */
    static final Duration LONG_WARM_UP = Duration.ofSeconds(45);

    static final Duration MEASURED = Duration.ofSeconds(8);

    static final Visits USUAL = new Visits(1_000_000);

    private final Bench bench;

    /** For each worker, since all their JITs share the machine's cores. */
    private final Duration warmUp;

    private final ExpectedResults expected;

    Workload(Bench bench) {
        this(bench, USUAL, WARM_UP);
    }

    Workload(Bench bench, Visits atFullSize, Duration warmUp) {
        this.warmUp = warmUp;
        this.bench = bench;
        this.expected = new ExpectedResults(AdEvents.campaignsByAd(campaigns()), new Visits((int)
                Math.ceil(atFullSize.users() * Math.min(1, bench.size()))));
    }

    Path campaigns() {
        return bench.sample("ad-campaigns").resolve("campaigns.csv");
    }

    Path scoreboard() {
        return bench.scratch().resolve("scoreboard");
    }

    Visits visits() {
        return expected.visits();
    }

    Measurement measure(Job job, Runner runner) throws Exception {
        return new Trial(job, runner, Scoreboard.create(scoreboard(), visits()), expected)
                .run(new Trial.Length(bench.scaled(warmUp.multipliedBy(runner.workers())), bench.scaled(MEASURED)));
    }

    /** In the order of the runners. */
    List<Rounds> compare(Job job, int defaultRounds, List<Runner> runners) throws Exception {

        List<List<Measurement>> measured = bench.inTurns(defaultRounds, runners, runner -> measure(job, runner));
        return IntStream.range(0, runners.size())
                .mapToObj(side -> new Rounds(runners.get(side).name(), measured.get(side)))
                .toList();
    }
}
