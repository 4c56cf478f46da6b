package dev.isobar.engine.redrive;

import dev.isobar.api.RunId;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.RedriveReport;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.redrive.ListedLetter.Status;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells what has become of dead letters, by the rules by which a worker takes or refuses them. It lists each letter once. One
 * that was re-driven and rejected again gives way to the letter of that rejection.
 */
public final class LetterJudge {
    private static final Comparator<String> BY_SUBMIT = Comparator.comparing(RunId::parse, RunId.SUBMIT_ORDER);

    private final String latestRun;
    private final Optional<RunAncestry> ancestry;
    private final Predicate<ListedLetter> wanted;
    private final Map<String, RedriveReport.Taken> taken = new HashMap<>();
    private final Map<Long, RedriveReport.Taken> byPosition = new HashMap<>();
    private final Map<String, RedriveReport.Refused> refused = new HashMap<>();
    private final Map<Object, ListedLetter> listed = new LinkedHashMap<>();
    private final Set<String> replaced = new HashSet<>();

    /**
     * Keeps only the letters that are {@code wanted}.
     *
     * @param report the latest of any of the deployment's runs, which must be read before the letters
     */
    public LetterJudge(String latestRun, Optional<RedriveReport> report, Predicate<ListedLetter> wanted) {
        this.latestRun = latestRun;
        this.ancestry = report.map(RedriveReport::ancestry);
        this.wanted = wanted;
        report.ifPresent(known -> {
            known.taken().forEach(letter -> taken.put(letter.letter(), letter));
            known.taken().forEach(letter -> byPosition.put(letter.position(), letter));
            known.refused().forEach(letter -> refused.put(letter.letter(), letter));
        });
    }

    /** Takes a letter from the files of a run. */
    public void add(String run, DeadLetter letter) {
        ListedLetter judged = judge(run, letter);
        if (isOfRedrive(letter)) {
            RedriveReport.Taken earlier = byPosition.get(letter.position());
            if (judged.status() == Status.SUPERSEDED
                    || (earlier != null && !earlier.doneIn().equals(run))) {
                // That attempt was undone or is not over, and the earlier letter has the status.
                return;
            }
            if (earlier == null && isReported(run)) {
                // It was taken after the report was read.
                return;
            }
            Optional.ofNullable(earlier).ifPresent(first -> replaced.add(first.letter()));
        }
        if (wanted.test(judged)) {
            listed.merge(judged.id().isEmpty() ? listed.size() : judged.id(), judged, LetterJudge::moreTelling);
        }
    }

    public int count() {
        return listed.size();
    }

    /** In the order in which they were added. */
    public List<ListedLetter> letters() {
        return listed.values().stream()
                .filter(letter -> !replaced.contains(letter.id()))
                .toList();
    }

    private static ListedLetter moreTelling(ListedLetter one, ListedLetter other) {
        boolean lapsed = one.status() == Status.SUPERSEDED;
        if (lapsed != (other.status() == Status.SUPERSEDED)) {
            return lapsed ? other : one;
        }
        return BY_SUBMIT.compare(one.run(), other.run()) >= 0 ? one : other;
    }

    private static boolean isOfRedrive(DeadLetter letter) {
        return letter.split() != null && SplitKind.REDRIVE.has(letter.split());
    }

    private boolean isReported(String run) {
        return reportedRun().filter(run::equals).isPresent();
    }

    private Optional<String> reportedRun() {
        return ancestry.map(known -> known.runs().get(known.runs().size() - 1).id());
    }

    private ListedLetter judge(String run, DeadLetter letter) {
        String cause = letter.error();
        Lapse lapse = lapse(run, letter);
        RedriveReport.Taken sent = taken.get(letter.id());
        if (lapse != null && lapse.supersedes()) {
            return new ListedLetter(run, letter, Status.SUPERSEDED, cause, lapse.sentence);
        }
        if (letter.content() == null || letter.id() == null || letter.split() == null || letter.position() == null) {
            return new ListedLetter(run, letter, Status.NOT_REDRIVABLE, cause, whyOnlyText(letter));
        }
        if (!isReported(latestRun)) {
            return new ListedLetter(
                    run, letter, Status.UNKNOWN, cause, latestRun + " has not yet said what state it took over");
        }
        if (sent != null) {
            return new ListedLetter(
                    run,
                    letter,
                    sent.doneIn().isEmpty() ? Status.SENT : Status.DONE,
                    cause,
                    sent.obstacle().isEmpty() ? "" : "It waits for another build: " + sent.obstacle());
        }
        if (lapse != null) {
            return new ListedLetter(run, letter, Status.NOT_REDRIVABLE, cause, lapse.sentence);
        }
        RedriveReport.Refused refusal = refused.get(letter.id());
        if (refusal != null && refusal.undecodable()) {
            return new ListedLetter(run, letter, Status.REJECTED_AGAIN, refusal.reason(), "");
        }
        return new ListedLetter(
                run,
                letter,
                isOfRedrive(letter) ? Status.REJECTED_AGAIN : Status.WAITING,
                cause,
                refusal == null ? "" : "Not sent: " + refusal.reason());
    }

    private @Nullable Lapse lapse(String run, DeadLetter letter) {
        Long split = letter.split();
        Long position = letter.position();
        if (split == null || position == null) {
            return null;
        }
        if (reportedRun()
                .filter(reported -> BY_SUBMIT.compare(run, reported) <= 0)
                .isPresent()) {
            return Lapse.of(ancestry.orElseThrow(), run, split, position, letter.content())
                    .orElse(null);
        }
        // A run with no checkpoints hands nothing over.
        return letter.content() == null && !run.equals(latestRun) ? Lapse.STARTED_FRESH : null;
    }

    private String whyOnlyText(DeadLetter letter) {
        if (letter.time() == null) {
            return "An earlier Isobar wrote it, and kept only its text";
        }
        if (ancestry.isEmpty()) {
            return "Only a topology with checkpoints and ackers can re-drive";
        }
        return letter.split() == null
                ? "Its record came from a Storm spout, and has no id"
                : "Only its text was kept: it is from a Storm bolt or a timer, was partly applied, is too large, or holds an object of your own";
    }
}
