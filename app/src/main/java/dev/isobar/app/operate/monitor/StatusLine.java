package dev.isobar.app.operate.monitor;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A watched topology's verdict in a word, its reason, and what the numbers rest on.
 *
 * @param rejecting the card that has rejected the most records, if any has
 */
record StatusLine(String word, Verdict.State state, String reason, String facts, Optional<String> rejecting) {

    static StatusLine of(Snapshot snapshot) {
        Verdict verdict = snapshot.verdict().orElse(null);
        if (verdict == null) {
            return new StatusLine("Connecting", Verdict.State.STARTING, "", "", Optional.empty());
        }
        if (snapshot.isGone()) {
            return new StatusLine("Gone", verdict.state(), verdict.reason(), "", Optional.empty());
        }
        return new StatusLine(
                word(verdict),
                verdict.state(),
                verdict.reason()
                        + snapshot.live().map(StatusLine::rejected).orElse("")
                        + (snapshot.failure().isPresent() ? " Trying again." : ""),
                snapshot.live().map(live -> facts(live, snapshot.span())).orElse(""),
                snapshot.live().flatMap(StatusLine::rejecting));
    }

    private static Optional<String> rejecting(LiveTopology live) {
        return live.reading().components().stream()
                .filter(card -> card.rejected().orElse(0) > 0)
                .max(Comparator.comparingLong(card -> card.rejected().orElse(0)))
                .map(ComponentReading::id);
    }

    /**
     * Rejected records are no trouble to the verdict, but "Finished" alone would pass for "all is written". Storm's counts start
     * again with a worker and know nothing of re-drives, so they are not the number of dead letters that wait.
     */
    private static String rejected(LiveTopology live) {
        long count = live.reading().components().stream()
                .mapToLong(card -> card.rejected().orElse(0))
                .sum();
        return count == 0
                ? ""
                : " Since the workers last started, %s %s rejected, counting any that were later re-driven."
                        .formatted(LiveNumbers.whole(count), count == 1 ? "record was" : "records were");
    }

    private static String word(Verdict verdict) {
        return switch (verdict.cause()) {
            case DEACTIVATED -> "Inactive";
            case REBALANCING -> "Rebalancing";
            case KILLED -> "Killed";
            case FINISHED -> "Finished";
            case NO_EVIDENCE_YET -> verdict.state().label() + " yet";
            default -> verdict.state().label();
        };
    }

    private static String facts(LiveTopology live, TimeSpan span) {
        LiveNumbers numbers = LiveNumbers.of(live);
        List<String> facts = new ArrayList<>();
        facts.add(live.age()
                .map(age -> "data " + (age.toSeconds() < 1 ? "<1 s" : LiveNumbers.span(age)) + " old")
                .orElse("no data yet"));
        if (live.vitals().isEmpty() && live.age().isPresent()) {
            facts.add(
                    live.probeIsNewer()
                            ? "the probe is from a newer Isobar, so from Storm's reports"
                            : live.reading().config().hasProbe()
                                    ? "the probe is out of reach, so from Storm's reports"
                                    : "no probe, so from Storm's reports");
        }
        if (live.bundled()) {
            facts.add(Figures.STAR_LEGEND);
        }
        if (numbers.estimated()) {
            facts.add("≈ estimated from a sample");
        }
        if (!numbers.tracksAcks()) {
            facts.add("acks " + LiveNumbers.NOT_TRACKED);
        }
        if (span != TimeSpan.NOW) {
            facts.add("means over " + (span == TimeSpan.ALL ? "all time" : span.label()));
        }
        return String.join(" · ", facts);
    }
}
