package dev.isobar.compiler.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the real hosts, as generated code wires them, through random schedules of faults, and compares the sinks with a batch
 * calculation. {@code -Dsimulation.first=123 -Dsimulation.schedules=1} repeats one schedule, and more schedules search further.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class SimulationTest {
    private static final int USUAL_SCHEDULES = 1_000;
    private static final int FIRST = Integer.getInteger("simulation.first", 0);
    private static final int SCHEDULES = Integer.getInteger("simulation.schedules", USUAL_SCHEDULES);
    private static final int SCHEDULES_PER_DRAWING = 40;
    private static final int SCHEDULES_WITHOUT_A_SAFEGUARD = 50;
    private static final int SEEDS_PER_REDRIVE = Integer.getInteger("simulation.redrives.every", 10);
    private static final String ENGINE_LOG = "dev.isobar.engine";

    private Path folder;
    private Builds builds;

    @BeforeAll
    void prepare(@TempDir(factory = MemoryFolder.class) Path temporary) throws IOException {
        // Tens of thousands of tasks would each log that they have started.
        Configurator.setLevel(ENGINE_LOG, Level.OFF);
        folder = temporary;
        builds = new Builds(Files.createDirectory(folder.resolve("project")));
    }

    @AfterAll
    void close() throws IOException {
        Configurator.setLevel(ENGINE_LOG, (Level) null);
        builds.close();
    }

    @Test
    void everyScheduleGivesTheBatchResults() throws Exception {
        Map<Fault, Integer> faults =
                playAll(IntStream.range(FIRST, FIRST + SCHEDULES).toArray(), Schedule::play);
        if (SCHEDULES >= USUAL_SCHEDULES) {
            assertThat(faults).containsOnlyKeys(EnumSet.complementOf(EnumSet.of(Fault.REDRIVE)));
        }
    }

    @Test
    @Tag("long")
    void soDoMoreSchedulesOfSessionsZonesAndIntervalJoins() throws Exception {
        // The usual schedules have the first six of these drawings.
        playAll(
                IntStream.range(6, 30)
                        .map(n -> RandomDrawing.seedWithTime(n) * SCHEDULES_PER_DRAWING)
                        .flatMap(first -> IntStream.range(first, first + SCHEDULES_PER_DRAWING / 2))
                        .toArray(),
                Schedule::play);
    }

    /** Takes every so many of the seeds, and so has the same drawings, and half the seeds of a few of them. */
    @Test
    void redrivenRecordsGiveTheBatchResults() throws Exception {
        int[] seeds = IntStream.range(FIRST, FIRST + SCHEDULES)
                .filter(seed -> (seed - FIRST) % SEEDS_PER_REDRIVE == 0
                        || (seed % 2 == 0
                                && RandomDrawing.seedsWithChangingVerdicts()
                                        .anyMatch(drawing -> drawing == seed / SCHEDULES_PER_DRAWING)))
                .toArray();
        Map<Fault, Integer> faults = playAll(seeds, Schedule::playRedrives);
        assertThat(faults).containsKey(Fault.REDRIVE);
    }

    private interface Plot {
        Schedule.Outcome of(Schedule schedule) throws IOException;
    }

    /** Fails unless all of them pass, and returns the faults that they had. */
    private Map<Fault, Integer> playAll(int[] seeds, Plot plot) throws Exception {
        Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
        Map<Integer, Schedule.Outcome> failed = new TreeMap<>();
        for (int seed : seeds) {
            Schedule.Outcome outcome = play(seed, Set.of(), plot);
            outcome.faults().forEach((fault, count) -> faults.merge(fault, count, Integer::sum));
            if (!outcome.passed()) {
                failed.put(seed, outcome);
            }
        }
        System.out.println(seeds.length + " schedules had these faults: " + faults);

        if (!failed.isEmpty()) {
            int seed = failed.keySet().iterator().next();
            fail(
                    "The schedules with these seeds fail: " + failed.keySet() + "\n" + describe(seed, failed.get(seed)),
                    failed.get(seed).defects().stream().findFirst().orElse(null));
        }
        return faults;
    }

    @ParameterizedTest
    @EnumSource
    void resultsAreWrongWithoutASafeguard(Safeguard safeguard) throws Exception {
        int wrong = 0;
        int played = 0;
        // Any change to the engine reshuffles what a seed means, so it looks further before it gives up.
        for (; played < SCHEDULES_WITHOUT_A_SAFEGUARD * (wrong == 0 ? 4 : 1); played++) {
            int seed = IntStream.iterate(played * USUAL_SCHEDULES / SCHEDULES_WITHOUT_A_SAFEGUARD, next -> next + 1)
                    .filter(next -> new World(next, Set.of(), folder).faults.include(safeguard.faults))
                    .findFirst()
                    .orElseThrow();
            Schedule.Outcome outcome = play(
                    seed,
                    Set.of(safeguard),
                    safeguard == Safeguard.ANNOUNCED_LETTERS ? Schedule::playRedrives : Schedule::play);
            // A run that never ends lacks rows too, which would show less.
            wrong += outcome.stalls().isEmpty() && !outcome.wrong().isEmpty() ? 1 : 0;
        }
        System.out.printf("Without %s, %d of %d schedules end with wrong results%n", safeguard, wrong, played);

        assertThat(wrong).isPositive();
    }

    private Schedule.Outcome play(int seed, Set<Safeguard> switchedOff, Plot plot) throws Exception {
        Path logs = Files.createTempDirectory(folder, "logs");
        try {
            return plot.of(new Schedule(new World(seed, switchedOff, logs), builds.of(seed / SCHEDULES_PER_DRAWING)));
        } finally {
            PathUtils.deleteDirectory(logs);
        }
    }

    static String describe(int seed, Schedule.Outcome outcome) {
        return Stream.of(
                        List.of("Seed " + seed + ":"),
                        outcome.wrong(),
                        outcome.stalls(),
                        outcome.defects().stream()
                                .map(Throwable::toString)
                                .distinct()
                                .toList(),
                        outcome.history(),
                        List.of(RandomDrawing.of(seed / SCHEDULES_PER_DRAWING).text(Edition.FIRST)))
                .flatMap(List::stream)
                .collect(joining("\n"));
    }
}
