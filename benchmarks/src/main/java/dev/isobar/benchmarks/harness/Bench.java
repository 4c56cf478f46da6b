package dev.isobar.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A benchmark's folders and options, with helpers to measure.
 *
 * @param repository the root of the checkout
 * @param scratch an empty folder, which is removed after a run that has not failed; {@code ISOBAR_HOME} is inside it
 * @param rounds the value of {@code --rounds}, which overrides the benchmark's default
 * @param size the value of {@code --size}, which is 1 by default
 * @param stores the values of {@code --store}
 */
public record Bench(Path repository, Path scratch, OptionalInt rounds, double size, List<String> stores) {
    /** One measurement of one side. */
    public interface Trial {
        double measure() throws Exception;
    }

    /** Measures one side once. */
    public interface Turn<S, M> {
        M take(S side) throws Exception;
    }

    /** Work whose time is the measurement. */
    public interface Work {
        void run() throws Exception;
    }

    /** One of the things compared. */
    public record Side(String name, Trial trial) {}

    public Path sample(String name) {
        return repository.resolve("samples").resolve(name);
    }

    /** A time of the benchmark's, at the chosen size. */
    public Duration scaled(Duration usual) {
        return Duration.ofMillis(Math.round((double) usual.toMillis() * size));
    }

    /** As {@link #inTurns}, for sides that each give one figure. */
    public List<Series> alternate(int defaultRounds, Side... sides) throws Exception {
        List<List<Double>> values = inTurns(defaultRounds, List.of(sides), side -> {
            double value = side.trial().measure();
            System.err.printf("  %s: %s%n", side.name(), Ratio.format(value));
            return value;
        });
        return IntStream.range(0, sides.length)
                .mapToObj(side -> new Series(sides[side].name(), values.get(side)))
                .toList();
    }

    /**
     * Measures each side once a round. Each round starts with a different side, so that a machine which warms up or gets
     * busy favours no side.
     *
     * @return the measurements, in the order of the sides
     */
    public <S, M> List<List<M>> inTurns(int defaultRounds, List<S> sides, Turn<S, M> turn) throws Exception {
        List<List<M>> values =
                sides.stream().<List<M>>map(side -> new ArrayList<>()).toList();
        for (int round = 0; round < rounds.orElse(defaultRounds); round++) {
            for (int place = 0; place < sides.size(); place++) {
                int side = (round + place) % sides.size();
                values.get(side).add(turn.take(sides.get(side)));
            }
        }
        return values;
    }

    public static double seconds(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    public static void maven(Path project, String... arguments) throws IOException, InterruptedException {
        command(
                project,
                Stream.concat(Stream.of("mvn", "--batch-mode"), Stream.of(arguments))
                        .toList());
    }

    /** Runs a program in a folder, with its output in a file beside that folder, and throws if it fails. */
    public static void command(Path folder, List<String> command) throws IOException, InterruptedException {
        Path log = folder.resolveSibling("command.log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command.get(0) + " failed. See " + log);
        }
    }
}
