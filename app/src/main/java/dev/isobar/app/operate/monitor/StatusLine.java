package dev.isobar.app.operate.monitor;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.workflows.sandbox.RejectedRecords;
import java.util.ArrayList;
import java.util.List;

/** A watched topology's verdict in a word, its reason, and what the numbers rest on. */
record StatusLine(String word, Verdict.State state, String reason, String facts) {

    static StatusLine of(Snapshot snapshot) {
        Verdict verdict = snapshot.verdict().orElse(null);
        if (verdict == null) {
            return new StatusLine("Connecting", Verdict.State.STARTING, "", "");
        }
        if (snapshot.isGone()) {
            return new StatusLine("Gone", verdict.state(), verdict.reason(), "");
        }
        return new StatusLine(
                word(verdict),
                verdict.state(),
                verdict.reason()
                        + snapshot.live().map(StatusLine::rejected).orElse("")
                        + (snapshot.failure().isPresent() ? " Trying again." : ""),
                snapshot.live().map(live -> facts(live, snapshot.span())).orElse(""));
    }

    /** Rejected records are no trouble to the verdict, but "Finished" alone would pass for "all is written". */
    private static String rejected(LiveTopology live) {
        long count = live.reading().components().stream()
                .mapToLong(card -> card.rejected().orElse(0))
                .sum();
        return count == 0 ? "" : " " + new RejectedRecords(count, 0, List.of()).sentence();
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
