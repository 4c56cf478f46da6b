package dev.isobar.workflows.letters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.letters.LetterFiles;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.components.probe.protocol.RedriveReport;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.redrive.LetterJudge;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lists dead letters, and sends chosen ones through again. Every method blocks. */
public final class Redriving {
    /** Workers look for credentials every 30 s on stock settings. After that, another user's request may have replaced ours. */
    private static final Duration ASK_AGAIN_AFTER = Duration.ofSeconds(40);

    private static final int MOST_ASKS = 5;
    private static final Duration LONGEST_WAIT_FOR_ACKS = Duration.ofMinutes(1);
    private static final Duration POLL = Duration.ofMillis(500);

    /** The letters of the run with this id, and of its topology's other runs. */
    public LetterListing list(TargetCluster target, String run, LetterQuery query) throws ClusterException {
        return list(LetterFiles.ofDeployment(target.cluster().logs(), run), query);
    }

    static LetterListing list(LetterFiles files, LetterQuery query) throws ClusterException {
        LetterJudge judge = new LetterJudge(files.latestRun(), files.report(), query.wanted());
        LetterFiles.Scan scan = files.scan(query.maxBytes(), (written, letter) -> {
            if (judge.count() >= query.limit()) {
                return false;
            }
            judge.add(written, letter);
            return true;
        });
        return new LetterListing(
                CauseGroup.of(judge.letters()),
                scan.whole(),
                scan.failures().stream()
                        .map(failure -> String.valueOf(failure.getMessage()))
                        .distinct()
                        .toList());
    }

    /** A text that changes whenever {@link #list} would give something else for a run that is the latest. It is cheap. */
    public String version(TargetCluster target, String run) throws ClusterException {
        return LetterFiles.ofRun(target.cluster().logs(), run).version();
    }

    /**
     * Sends those of the letters that can be re-driven, and waits a while for their acks. To repeat it, or to cancel it, is
     * safe at any point.
     *
     * @param overwrite whether those that {@link ListedLetter#canOverwrite} do so
     * @return what has become of them, with the new letter in place of one that was rejected again; empty if the user declines
     */
    public Optional<List<ListedLetter>> redrive(
            TargetCluster target,
            TopologySummary topology,
            List<ListedLetter> chosen,
            boolean overwrite,
            Confirmation confirmation,
            Consumer<Progress> progress)
            throws ClusterException, WorkflowException, IOException, InterruptedException {
        target.cluster().checkWritable();
        Deployer deployer = target.cluster().deployer();
        requireActive(target, topology);
        List<ListedLetter> letters = chosen.stream()
                .filter(ListedLetter::canBeRedriven)
                .sorted(CauseGroup.BY_PLACE)
                .toList();
        if (letters.isEmpty()) {
            return Optional.of(List.of());
        }
        if (!confirmation.to(question(target, topology, letters, overwrite))) {
            return Optional.empty();
        }
        int sent = 0;
        for (RedriveRequest request : requests(letters, overwrite)) {
            progress.accept(new Progress(
                    String.format(
                            Locale.ROOT,
                            "Waiting for a worker to take %,d of %,d",
                            sent + request.letters().size(),
                            letters.size()),
                    (double) sent / letters.size()));
            ask(target, topology, deployer, request);
            sent += request.letters().size();
        }
        progress.accept(new Progress("Waiting for the acks", 1));
        return Optional.of(outcome(target, topology, letters));
    }

    public static String question(
            TargetCluster target, TopologySummary topology, List<ListedLetter> letters, boolean overwrite) {
        long rows =
                overwrite ? letters.stream().filter(ListedLetter::canOverwrite).count() : 0;
        return String.format(
                Locale.ROOT,
                "Re-drive %,d dead letter%s of %s%s?",
                letters.size(),
                letters.size() == 1 ? "" : "s",
                target.describe(topology.name()),
                rows == 0 ? "" : String.format(Locale.ROOT, ", and let %,d overwrite a row that may be newer", rows));
    }

    private static void requireActive(TargetCluster target, TopologySummary topology)
            throws ClusterException, WorkflowException {
        TopologyStatus status =
                target.find(topology.id()).map(TopologySummary::status).orElse(TopologyStatus.KILLED);
        if (status != TopologyStatus.ACTIVE) {
            throw new WorkflowException(
                    "%s is %s, and only an active topology re-drives. Letters that it has taken go on when it, or its next run, is active."
                            .formatted(
                                    target.describe(topology.name()),
                                    status.name().toLowerCase(Locale.ROOT)));
        }
    }

    private static List<RedriveRequest> requests(List<ListedLetter> letters, boolean overwrite) {
        List<RedriveRequest> requests = new ArrayList<>();
        List<RedriveRequest.Letter> open = new ArrayList<>();
        int bytes = RedriveRequest.MAX_BYTES;
        for (ListedLetter listed : letters) {
            RedriveRequest.Letter letter = listed.toRedrive(overwrite);
            int size = letter.json().getBytes(UTF_8).length;
            if (bytes + size > RedriveRequest.MAX_BYTES) {
                open = new ArrayList<>();
                requests.add(new RedriveRequest(UUID.randomUUID().toString(), open));
                bytes = 0;
            }
            open.add(letter);
            bytes += size;
        }
        return requests;
    }

    private static void ask(TargetCluster target, TopologySummary topology, Deployer deployer, RedriveRequest request)
            throws ClusterException, WorkflowException, InterruptedException {
        for (int asked = 0; asked < MOST_ASKS; asked++) {
            deployer.uploadCredentials(topology, Map.of(RedriveRequest.CREDENTIAL, request.json()));
            if (await(
                            target,
                            topology,
                            ASK_AGAIN_AFTER,
                            report -> report.answered().contains(request.id()))
                    .isPresent()) {
                return;
            }
        }
        throw new WorkflowException(
                "No worker of %s has answered. Its workers or its state store may be down. The request stays with this run, and to repeat it doubles nothing."
                        .formatted(target.describe(topology.name())));
    }

    private static Optional<RedriveReport> await(
            TargetCluster target, TopologySummary topology, Duration limit, Predicate<RedriveReport> condition)
            throws ClusterException, WorkflowException, InterruptedException {
        PollingDeadline deadline = new PollingDeadline(limit, POLL);
        String seen = "";
        do {
            LetterFiles files = LetterFiles.ofRun(target.cluster().logs(), topology.id());
            String version = files.version();
            Optional<RedriveReport> met =
                    version.equals(seen) ? Optional.empty() : files.report().filter(condition);
            if (met.isPresent()) {
                return met;
            }
            seen = version;
            requireActive(target, topology);
        } while (deadline.pause());
        return Optional.empty();
    }

    private static List<ListedLetter> outcome(
            TargetCluster target, TopologySummary topology, List<ListedLetter> letters)
            throws ClusterException, WorkflowException, InterruptedException {
        Set<String> ids = letters.stream().map(ListedLetter::id).collect(Collectors.toSet());
        await(
                target,
                topology,
                LONGEST_WAIT_FOR_ACKS,
                report -> report.taken().stream()
                        .noneMatch(letter ->
                                ids.contains(letter.letter()) && letter.doneIn().isEmpty()));
        LetterFiles files = LetterFiles.ofRun(target.cluster().logs(), topology.id());
        Optional<RedriveReport> report = files.report();
        Set<Long> positions = report.stream()
                .flatMap(known -> known.taken().stream())
                .filter(letter -> ids.contains(letter.letter()))
                .map(RedriveReport.Taken::position)
                .collect(Collectors.toSet());
        LetterJudge judge = new LetterJudge(topology.id(), report, any -> true);
        letters.forEach(listed -> judge.add(listed.run(), listed.letter()));
        // A new rejection is at the end of its file, and is about as long as the first.
        long bytes = letters.stream()
                .mapToLong(listed -> 8L * listed.letter().record().length() + 2_000)
                .sum();
        LetterFiles.Scan scan = files.scan(bytes + ((long) LetterQuery.USUAL_MEGABYTES << 20), (run, letter) -> {
            if (letter.split() != null
                    && SplitKind.REDRIVE.has(letter.split())
                    && positions.contains(letter.position())) {
                judge.add(run, letter);
            }
            return true;
        });
        if (!scan.failures().isEmpty()) {
            throw new WorkflowException("The letters were sent, but it is not known whether any was rejected again. "
                    + scan.failures().get(0).getMessage());
        }
        return judge.letters();
    }
}
