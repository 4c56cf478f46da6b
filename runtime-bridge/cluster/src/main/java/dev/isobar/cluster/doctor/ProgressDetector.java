package dev.isobar.cluster.doctor;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.SplitLag;
import dev.isobar.cluster.vitals.StateVitals;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Turns the verdict into a finding, with advice and the figures around it. The verdict alone decides what is wrong. */
record ProgressDetector(Observation observation) {
    /** Trouble that is the root of whatever else the numbers show. */
    Optional<Finding> root() {
        return switch (verdict().cause()) {
            case POISON_RECORD ->
                finding(
                        Finding.Kind.POISON_RECORD,
                        waitingWindows(),
                        "It does not become a dead letter, since its error looks like an outage. Mend the code, or have it reject the record with another kind of error, and redeploy.");
            case SINK_STALLED ->
                finding(
                        Finding.Kind.STALLED_SINK,
                        waitingWindows(),
                        progress()
                                        .sink()
                                        .filter(sink -> sink.failure().isPresent())
                                        .isPresent()
                                ? "Mend that failure. The sink keeps trying, and loses nothing meanwhile."
                                : "A write has not returned. Look for a lock or a hung connection in its service; a thread dump of its worker shows where it waits.");
            case STATE_FULL ->
                finding(
                        Finding.Kind.FULL_STATE,
                        progress()
                                .state()
                                .map(state -> " It holds " + NumberText.bytes(state.bytes())
                                        + state.heldBy()
                                                .map(input -> ", and cannot let go of any while it waits for " + input)
                                                .orElse("")
                                        + ".")
                                .orElse(""),
                        "Redeploy with more memory for the workers, or with more tasks and workers. Or have it keep less: fewer keys, or a shorter time.");
            default -> Optional.empty();
        };
    }

    /** A standstill in a part of the input, which another finding may explain. */
    Optional<Finding> standstill() {
        return switch (verdict().cause()) {
            case WATERMARK_HELD ->
                finding(
                        Finding.Kind.HELD_WATERMARK,
                        progress().state().map(ProgressDetector::figures).orElse(""),
                        "That input has a record that is not acked, or cannot be read. Look at its lag and its errors. The windows close once it moves.");
            case SOURCE_DOWN ->
                finding(
                        Finding.Kind.SOURCE_DOWN,
                        "",
                        "Mend that failure. The source keeps trying, and goes on where it was.");
            case SPLIT_STUCK ->
                finding(
                        Finding.Kind.STUCK_SPLIT,
                        "",
                        "A record there is not acked, or the source cannot read on. Look for errors, and for an open transaction or a lost leader in its service.");
            default -> Optional.empty();
        };
    }

    /** Tuples that fail or are not acked, unless one of the findings says more about why. */
    Optional<Finding> unexplained(List<Finding> findings) {
        if (findings.stream()
                .anyMatch(finding -> finding.kind() != Finding.Kind.ERRORS
                        || finding.component().equals(verdict().component()))) {
            return Optional.empty();
        }
        boolean failedByBolt = verdict()
                .component()
                .flatMap(live()::component)
                .filter(blamed -> blamed.reading().kind() == ComponentKind.BOLT
                        && blamed.reading().counts().failed().orElse(0) > 0)
                .isPresent();
        return switch (verdict().cause()) {
            case TUPLES_FAILING ->
                failedByBolt
                        ? finding(Finding.Kind.ERRORS, waitingWindows(), ErrorDetector.READ_THE_ERRORS)
                        : finding(
                                Finding.Kind.TIMEOUTS,
                                waitingWindows(),
                                "Look for a bolt that does not ack every tuple, or takes longer than topology.message.timeout.secs.");
            case NO_ACKS ->
                finding(
                        Finding.Kind.NO_ACKS,
                        waitingWindows(),
                        "Read its errors, and take a thread dump of its worker to see where it waits.");
            default -> Optional.empty();
        };
    }

    Optional<Finding> growingLag(boolean explained) {
        if (verdict().cause() != Verdict.Cause.LAG_GROWING) {
            return Optional.empty();
        }
        String offered = verdict().component().stream()
                .flatMapToDouble(spout -> observation.offeredTo(spout).stream())
                .mapToObj(rate -> " Records arrive at " + NumberText.rate(rate) + ".")
                .findFirst()
                .orElse("");
        String most = progress().splits().size() < 2
                ? ""
                : progress().splits().stream()
                        .max(Comparator.comparingLong(SplitLag::lag))
                        .map(split -> " It is furthest behind in " + split.split() + ".")
                        .orElse("");
        return finding(
                Finding.Kind.GROWING_LAG,
                offered + most,
                explained
                        ? "Remove the cause above, and it catches up."
                        : "No bolt is at its limit. Give the source more executors, if its input has the partitions for them, or the workers more processors.");
    }

    private static String figures(StateVitals state) {
        return " It %s, with %s open."
                .formatted(
                        state.watermark().map(time -> "stands at " + time).orElse("has no value yet"),
                        NumberText.count(state.openWindows(), "window"));
    }

    private String waitingWindows() {
        String waiting = live().components().stream()
                .map(LiveComponent::id)
                .filter(id -> progress(id)
                        .state()
                        .filter(state -> !state.heldFor().isZero())
                        .isPresent())
                .collect(Collectors.joining(", "));
        return waiting.isEmpty() ? "" : " The windows of " + waiting + " wait for it.";
    }

    private Optional<Finding> finding(Finding.Kind kind, String more, String advice) {
        return Optional.of(
                new Finding(kind, verdict().component(), verdict().reason() + more, advice, OptionalInt.empty()));
    }

    private ComponentProgress progress() {
        return verdict().component().map(this::progress).orElse(ComponentProgress.NONE);
    }

    private ComponentProgress progress(String component) {
        return live().vitals().map(vitals -> vitals.progress(component)).orElse(ComponentProgress.NONE);
    }

    private LiveTopology live() {
        return observation.latest();
    }

    private Verdict verdict() {
        return live().verdict();
    }
}
