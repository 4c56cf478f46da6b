package dev.isobar.app.operate.monitor;

import dev.isobar.cluster.live.LiveTopology;
import java.util.ArrayList;
import java.util.List;

/** How a watched topology is doing, in a word and a line. */
record StatusLine(String word, Tone tone, String detail) {
    enum Tone {
        WAITING,
        GOOD,
        DONE,
        BAD
    }

    static StatusLine of(Snapshot snapshot) {
        if (snapshot.isGone()) {
            return new StatusLine("Gone", Tone.WAITING, "The cluster no longer has this topology.");
        }
        return snapshot.failure()
                .map(failure -> new StatusLine("No answer", Tone.BAD, failure.getMessage() + " Trying again."))
                .or(() -> snapshot.live().map(StatusLine::of).map(status -> status.over(snapshot.span())))
                .orElse(new StatusLine("Connecting", Tone.WAITING, ""));
    }

    private StatusLine over(TimeSpan span) {
        return span == TimeSpan.NOW
                ? this
                : new StatusLine(
                        word, tone, detail + " · means over " + (span == TimeSpan.ALL ? "all time" : span.label()));
    }

    private static StatusLine of(LiveTopology live) {
        return switch (live.reading().summary().status()) {
            case INACTIVE -> new StatusLine("Inactive", Tone.WAITING, facts(live));
            case REBALANCING -> new StatusLine("Rebalancing", Tone.WAITING, facts(live));
            case KILLED -> new StatusLine("Killed", Tone.WAITING, "Its workers are about to stop.");
            case ACTIVE, UNKNOWN -> ofActive(live);
        };
    }

    private static StatusLine ofActive(LiveTopology live) {
        return switch (live.health()) {
            case UNSCHEDULED -> new StatusLine("Waiting", Tone.WAITING, "No worker is assigned yet.");
            case STARTING -> new StatusLine("Starting", Tone.WAITING, "Waiting for the workers' first report.");
            case SILENT -> new StatusLine("Silent", Tone.BAD, "A worker has stopped reporting · " + facts(live));
            case RESTARTING -> new StatusLine("Restarting", Tone.BAD, "A worker died. Its log says why.");
            case CRASH_LOOP ->
                new StatusLine(
                        "Restarting",
                        Tone.BAD,
                        "A worker keeps dying: " + live.restarts() + " restarts seen. Its log says why.");
            case RUNNING ->
                live.reading().ended()
                        ? new StatusLine("Finished", Tone.DONE, "All input is done · " + facts(live))
                        : new StatusLine("Running", Tone.GOOD, facts(live));
        };
    }

    private static String facts(LiveTopology live) {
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
        return String.join(" · ", facts);
    }
}
