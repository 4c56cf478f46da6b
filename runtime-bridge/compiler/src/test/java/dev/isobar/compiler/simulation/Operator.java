package dev.isobar.compiler.simulation;

import dev.isobar.api.RunId;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.RedriveReport;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.WorkerJson;
import dev.isobar.engine.redrive.LetterJudge;
import dev.isobar.engine.redrive.ListedLetter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Someone who reads the table of dead letters and re-drives: too early, twice, and from a table that is out of date. */
final class Operator {
    private final World world;
    private final Supplier<Run> current;
    private final List<RedriveRequest.Letter> everOffered = new ArrayList<>();
    private boolean gone;

    Operator(World world, Supplier<Run> current) {
        this.world = world;
        this.current = current;
    }

    void keepRedriving() {
        if (gone) {
            return;
        }
        List<RedriveRequest.Letter> chosen = new ArrayList<>();
        table().stream()
                .filter(letter -> letter.canBeRedriven() && world.random.nextInt(isMendable(letter) ? 2 : 10) == 0)
                .forEach(letter -> chosen.add(letter.toRedrive(false)));
        everOffered.addAll(chosen);
        for (int stale = 0; stale < 5 && !everOffered.isEmpty(); stale++) {
            chosen.add(everOffered.get(world.random.nextInt(everOffered.size())));
        }
        send(chosen);
        world.time.after(200 + world.random.nextInt(1_500), this::keepRedriving);
    }

    private void send(List<RedriveRequest.Letter> chosen) {
        if (!chosen.isEmpty()) {
            String request = new RedriveRequest(Long.toHexString(world.random.nextLong()), chosen).json();
            current.get().upload(RedriveRequest.CREDENTIAL, request);
        }
    }

    /** Asks for what is still to be overwritten. Nothing else may be writing. */
    boolean hasOverwrittenOlderRows() {
        List<RedriveRequest.Letter> newer = table().stream()
                .filter(letter -> letter.canOverwrite() && !isBehindItsRow(letter))
                .map(letter -> letter.toRedrive(true))
                .toList();
        send(newer);
        return newer.isEmpty() && seesNothingUnderWay();
    }

    /** Only a running count gives a key more than one row. */
    private boolean isBehindItsRow(ListedLetter listed) {
        Map<?, ?> record = (Map<?, ?>) WorkerJson.read(listed.letter().record());
        String key = record.containsKey("zone") ? "zone" : "k";
        String count = record.containsKey("updates") ? "updates" : "count";
        return record.get(count) instanceof Number own
                && world.table(listed.letter().component()).rows().stream()
                        .anyMatch(row -> row.get(key).equals(record.get(key)) && row.number(count) > own.longValue());
    }

    void leave() {
        gone = true;
    }

    /** Whether the faulty build or chance rejected it. */
    private static boolean isMendable(ListedLetter listed) {
        return Stream.of("compute", "java-step", "redis-lookup")
                        .anyMatch(listed.letter().component()::startsWith)
                || listed.cause().equals(TopicSource.MISREAD);
    }

    boolean hasMendedAll() {
        return table().stream().noneMatch(letter -> !letter.isSettled() && isMendable(letter));
    }

    boolean seesNothingUnderWay() {
        return table().stream()
                .noneMatch(letter ->
                        letter.status() == ListedLetter.Status.SENT || letter.status() == ListedLetter.Status.UNKNOWN);
    }

    List<ListedLetter> table() {
        try (Stream<Path> walk = Files.walk(world.logs)) {
            List<Path> files = walk.sorted().toList();
            List<RedriveReport> reports = new ArrayList<>();
            for (Path file : files) {
                if (file.endsWith(RedriveReport.FILE_NAME)) {
                    reports.add(RedriveReport.parse(Files.readString(file)));
                }
            }
            LetterJudge judge = new LetterJudge(
                    current.get().id,
                    reports.stream()
                            .max(Comparator.comparing(Operator::runOf, RunId.SUBMIT_ORDER)
                                    .thenComparingLong(RedriveReport::revision)
                                    .thenComparingLong(RedriveReport::writtenAt)),
                    any -> true);
            for (Path file : files) {
                if (file.endsWith(DeadLetter.FILE_NAME)) {
                    for (String line : Files.readAllLines(file)) {
                        judge.add(file.getParent().getParent().getFileName().toString(), DeadLetter.parse(line));
                    }
                }
            }
            return judge.letters();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RunId runOf(RedriveReport report) {
        return RunId.parse(report.ancestry()
                .runs()
                .get(report.ancestry().runs().size() - 1)
                .id());
    }
}
