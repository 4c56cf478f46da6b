package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.ChildJvms;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.benchmarks.input.Visits;
import dev.isobar.model.Topology;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.h2.tools.Server;

/**
 * The delay from a source, through a running count, to a committed SQL row. Flink's transactional sinks commit when a
 * checkpoint completes, so the other side is the interval that it has in {@link Throughput}, and is not measured.
 */
public final class CommitLatency implements Benchmark {
    private static final double FLINK_INTERVAL_MILLIS = 1_000;
    private static final Visits VISITS = new Visits(1_000);
    private static final Duration SLOW_INPUT = Duration.ofSeconds(30);

    private record Delays(double atHalfPeak, double atTenASecond) {}

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Server server = Server.createTcpServer("-tcpPort", "0").start();
        Workload workload = new Workload(bench);
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:results");
                StormRunners storm = new StormRunners(bench, workload)) {
            Topology drawing = storm.drawing("commit-latency")
                    .withParameters(Map.of(
                            "scoreboard",
                            "",
                            "database",
                            "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:results"));
            List<Delays> rounds = bench.inTurns(
                            3,
                            List.of(storm.drawn("Isobar", drawing, WorkerSetup.STOCK)),
                            runner ->
                                    measure(bench, runner, Scoreboard.create(workload.scoreboard(), VISITS), database))
                    .get(0);
            return List.of(
                    row("at half of the peak rate", rounds.stream().map(Delays::atHalfPeak)),
                    row("at 10 records a second", rounds.stream().map(Delays::atTenASecond)));
        } finally {
            server.stop();
        }
    }

    private static Delays measure(Bench bench, Runner runner, Scoreboard board, Connection database) throws Exception {
        try (Statement statement = database.createStatement()) {
            statement.execute("DROP ALL OBJECTS; CREATE TABLE counts (\"USER\" VARCHAR, visits BIGINT)");
        }
        ChildJvms others = ChildJvms.running();
        ChildJvms worker;
        Delays delays;
        try (PreparedStatement takeRows = database.prepareStatement("SELECT * FROM OLD TABLE (DELETE FROM counts)")) {
            CommittedRows rows = new CommittedRows(board, takeRows);
            try (AutoCloseable ignored = runner.launcher().launch()) {
                rows.awaitStart();
                worker = ChildJvms.running().without(others);
                rows.peakRate(bench.scaled(Workload.WARM_UP));
                double peak = rows.peakRate(bench.scaled(Workload.MEASURED));
                delays = new Delays(
                        rows.p99Millis(peak / 2, bench.scaled(Workload.MEASURED)),
                        rows.p99Millis(10, bench.scaled(SLOW_INPUT)));
                System.err.printf(
                        "  the peak is %,.0f/s; p99 is %.1f ms at half of that, and %.1f ms at 10/s%n",
                        peak, delays.atHalfPeak, delays.atTenASecond);
            }
        }
        worker.awaitExit();
        return delays;
    }

    private static Ratio row(String rate, Stream<Double> millis) {
        List<Double> rounds = millis.toList();
        return new Ratio(
                "p99 to a committed row, " + rate,
                "ms",
                new Series("Flink's interval", Collections.nCopies(rounds.size(), FLINK_INTERVAL_MILLIS)),
                new Series("Isobar", rounds));
    }
}
