package dev.isobar.benchmarks.throughput;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.RowHashes;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.benchmarks.input.Visits;
import dev.isobar.sandbox.daemon.Jvm;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrialTest {
    private static final Visits VISITS = new Visits(100);

    @TempDir
    Path folder;

    /** What the side does with its 50th record. */
    enum Flaw {
        NONE,
        WRONG_COUNT,
        REPEATED_ROW,
        LOST_ROW
    }

    /** A running count in a plain loop. */
    static final class CountingSide {
        private CountingSide() {}

        public static void main(String[] args) throws InterruptedException {
            Scoreboard board = Scoreboard.open(args[0]);
            Scoreboard.Cursor cursor = board.cursor(Job.RUNNING_COUNT, 0, 0, 1);
            Scoreboard.Tally tally = board.tally();
            Map<String, Long> counts = new HashMap<>();
            for (long number = cursor.next(); number >= 0; number = cursor.next()) {
                Flaw flaw = number == 50 ? Flaw.valueOf(args[1]) : Flaw.NONE;
                String user = board.visits().user(number);
                long hash = RowHashes.count(user, counts.merge(user, flaw == Flaw.WRONG_COUNT ? 2L : 1L, Long::sum));
                if (flaw != Flaw.LOST_ROW) {
                    tally.add(hash);
                }
                if (flaw == Flaw.REPEATED_ROW) {
                    tally.add(hash);
                }
                if (number % 100 == 0) {
                    Thread.sleep(1);
                }
            }
        }
    }

    @Test
    void aSideWithTheRightResultsIsMeasured() throws Exception {
        assertThat(run(Flaw.NONE).perSecond()).isPositive().isFinite();
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void aSideWithOneFlawFailsTheBenchmark(Flaw flaw) {
        assertThatThrownBy(() -> run(flaw))
                .hasMessageStartingWith("running-count, a loop: ")
                .hasMessageContaining(flaw == Flaw.LOST_ROW ? "while waiting for" : "is right");
    }

    private Measurement run(Flaw flaw) throws Exception {
        Path file = folder.resolve("board");
        Runner runner = new Runner("a loop", 1, () -> {
            Process jvm = new ProcessBuilder(
                            Jvm.executable(),
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            CountingSide.class.getName(),
                            file.toString(),
                            flaw.name())
                    .start();
            return jvm::destroyForcibly;
        });
        return new Trial(
                        Job.RUNNING_COUNT,
                        runner,
                        Scoreboard.create(file, VISITS),
                        new ExpectedResults(Map.of(), VISITS))
                .run(new Trial.Length(Duration.ZERO, Duration.ofMillis(20)));
    }
}
