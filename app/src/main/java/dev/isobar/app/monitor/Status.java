package dev.isobar.app.monitor;

import dev.isobar.cluster.live.LiveTopology;
import java.util.ArrayList;
import java.util.List;

/** How a watched topology is doing, in a word and a line. */
record Status(String word, Tone tone, String detail) {
    enum Tone {
        WAITING,
        GOOD,
        DONE,
        BAD
    }

    static Status of(Sight sight) {
        if (sight.isGone()) {
            return new Status("Gone", Tone.WAITING, "The cluster no longer has this topology.");
        }
        return sight.failure()
                .map(failure -> new Status("No answer", Tone.BAD, failure.getMessage() + " Trying again."))
                .or(() -> sight.live().map(Status::of).map(status -> status.over(sight.span())))
                .orElse(new Status("Connecting", Tone.WAITING, ""));
    }

    private Status over(Span span) {
        return span == Span.NOW
                ? this
                : new Status(word, tone, detail + " · means over " + (span == Span.ALL ? "all time" : span.label()));
    }

    private static Status of(LiveTopology live) {
        return switch (live.reading().summary().status()) {
            case INACTIVE -> new Status("Inactive", Tone.WAITING, facts(live));
            case REBALANCING -> new Status("Rebalancing", Tone.WAITING, facts(live));
            case KILLED -> new Status("Killed", Tone.WAITING, "Its workers are about to stop.");
            case ACTIVE, UNKNOWN -> ofActive(live);
        };
    }

    private static Status ofActive(LiveTopology live) {
        return switch (live.health()) {
            case UNSCHEDULED -> new Status("Waiting", Tone.WAITING, "No worker is assigned yet.");
            case STARTING -> new Status("Starting", Tone.WAITING, "Waiting for the workers' first report.");
            case SILENT -> new Status("Silent", Tone.BAD, "A worker has stopped reporting · " + facts(live));
            case RESTARTING -> new Status("Restarting", Tone.BAD, "A worker died. Its log says why.");
            case CRASH_LOOP ->
                new Status(
                        "Restarting",
                        Tone.BAD,
                        "A worker keeps dying: " + live.restarts() + " restarts seen. Its log says why.");
            case RUNNING ->
                live.reading().ended()
                        ? new Status("Finished", Tone.DONE, "All input is done · " + facts(live))
                        : new Status("Running", Tone.GOOD, facts(live));
        };
    }

    private static String facts(LiveTopology live) {
        Numbers numbers = Numbers.of(live);
        List<String> facts = new ArrayList<>();
        facts.add(live.age()
                .map(age -> "data " + (age.toSeconds() < 1 ? "<1 s" : Numbers.span(age)) + " old")
                .orElse("no data yet"));
        if (live.vitals().isEmpty() && live.age().isPresent()) {
            facts.add(
                    live.reading().config().hasProbe()
                            ? "the probe is out of reach, so from Storm's reports"
                            : "no probe, so from Storm's reports");
        }
        if (numbers.estimated()) {
            facts.add("≈ estimated from a sample");
        }
        if (!numbers.tracksAcks()) {
            facts.add("acks " + Numbers.NOT_TRACKED);
        }
        return String.join(" · ", facts);
    }
}
