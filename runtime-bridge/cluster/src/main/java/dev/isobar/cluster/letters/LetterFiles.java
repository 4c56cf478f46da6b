package dev.isobar.cluster.letters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.RunId;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogLine;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.NewerFormatException;
import dev.isobar.components.probe.protocol.RedriveReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of dead letters that a topology's runs have left, as listed once. Every method blocks. */
public final class LetterFiles {
    /** As many as a deployment's checkpoint knows of. */
    private static final int MAX_RUNS = 100;

    private static final int MAX_REPORT_BYTES = 32 << 20;

    /** Takes letters, the newest of each file first. */
    public interface Visitor {
        /** Returns whether to go on. */
        boolean visit(String run, DeadLetter letter);
    }

    /** {@code whole} is whether every file was read to its start. */
    public record Scan(boolean whole, List<ClusterException> failures) {}

    private final Logs logs;
    private final List<String> runs;
    private final Map<String, List<LogFile>> files = new HashMap<>();

    private LetterFiles(Logs logs, List<String> runs) {
        this.logs = logs;
        this.runs = runs;
    }

    /** Those of the run with this id, and of all other runs of its topology that still have logs. */
    public static LetterFiles ofDeployment(Logs logs, String run) throws ClusterException {
        String name = RunId.parse(run).topology();
        return new LetterFiles(
                logs,
                Stream.concat(Stream.of(run), logs.topologyIds().stream())
                        .distinct()
                        .filter(id -> RunId.parse(id).topology().equals(name))
                        .sorted(Comparator.comparing(RunId::parse, RunId.SUBMIT_ORDER.reversed()))
                        .limit(MAX_RUNS)
                        .toList());
    }

    public static LetterFiles ofRun(Logs logs, String run) {
        return new LetterFiles(logs, List.of(run));
    }

    public String latestRun() {
        return runs.get(0);
    }

    private List<LogFile> named(String run, String name) throws ClusterException {
        List<LogFile> all = files.get(run);
        if (all == null) {
            all = logs.list(run);
            files.put(run, all);
        }
        return all.stream().filter(file -> file.name().equals(name)).toList();
    }

    /** The latest report of the latest run that has one. A task that has moved leaves an older one behind. */
    public Optional<RedriveReport> report() throws ClusterException {
        for (String run : runs) {
            List<RedriveReport> reports = new ArrayList<>();
            for (LogFile file : named(run, RedriveReport.FILE_NAME)) {
                try {
                    reports.add(RedriveReport.parse(new String(logs.whole(file, MAX_REPORT_BYTES), UTF_8)));
                } catch (NewerFormatException e) {
                    throw new ClusterException(e.about(file.toString()), e);
                } catch (IOException e) {
                    throw new ClusterException("%s of %s is damaged.".formatted(file, run), e);
                }
            }
            if (!reports.isEmpty()) {
                return reports.stream()
                        .max(Comparator.comparingLong(RedriveReport::revision)
                                .thenComparingLong(RedriveReport::writtenAt));
            }
        }
        return Optional.empty();
    }

    /** A text that changes whenever the latest run writes a letter or a report. It costs no read of the letters. */
    public String version() throws ClusterException {
        StringBuilder version = new StringBuilder(latestRun());
        for (LogFile file : named(latestRun(), DeadLetter.FILE_NAME)) {
            version.append(' ').append(logs.tail(file, 1).size());
        }
        for (LogFile file : named(latestRun(), RedriveReport.FILE_NAME)) {
            // A report starts with its revision and its time.
            version.append(new String(logs.head(file, 100), UTF_8));
        }
        return version.toString();
    }

    /** Reads the runs from the latest back, and a run's files a page of each in turn, up to about {@code maxBytes} in all. */
    public Scan scan(long maxBytes, Visitor visitor) {
        List<ClusterException> failures = new ArrayList<>();
        long left = maxBytes;
        for (String run : runs) {
            List<Map.Entry<LogFile, Long>> unread = new ArrayList<>();
            try {
                named(run, DeadLetter.FILE_NAME).forEach(file -> unread.add(Map.entry(file, Long.MAX_VALUE)));
            } catch (ClusterException e) {
                failures.add(e);
            }
            while (!unread.isEmpty()) {
                if (left <= 0 || Thread.currentThread().isInterrupted()) {
                    return new Scan(false, failures);
                }
                Map.Entry<LogFile, Long> next = unread.remove(0);
                try {
                    LogPage page = logs.readBefore(next.getKey(), next.getValue(), Logs.MAX_PAGE_BYTES);
                    left -= page.end() - page.start();
                    if (!visit(run, page.lines(), visitor)) {
                        return new Scan(false, failures);
                    }
                    if (page.start() > 0 && page.start() < next.getValue()) {
                        unread.add(Map.entry(next.getKey(), page.start()));
                    }
                } catch (NoSuchLogException deletedMeanwhile) {
                    // The log viewer tidies old runs away at any time.
                } catch (ClusterException e) {
                    failures.add(e);
                }
            }
        }
        return new Scan(true, failures);
    }

    private static boolean visit(String run, List<LogLine> lines, Visitor visitor) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            try {
                if (!visitor.visit(run, DeadLetter.parse(lines.get(i).text()))) {
                    return false;
                }
            } catch (IOException halfWritten) {
                // Its worker died there, so the record was not acked and came again.
            }
        }
        return true;
    }
}
