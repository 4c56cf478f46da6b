package dev.isobar.cluster.health;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.cluster.vitals.StateVitals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges, from the probe's numbers, whether sinks write, bolts take tuples and event time moves. */
final class BoltJudge {
    /** Twice a slow commit, and short enough for a verdict within 20 s. */
    static final Duration STALL = Duration.ofSeconds(12);
    /** Fewer can be ticks, which wait for a bolt that is merely slow at them. */
    private static final int LEAST_QUEUED = 10;

    private record Stuck(long executed, Instant since) {}

    /** By executor; only those that are stuck now. */
    private Map<String, Stuck> stuck = Map.of();

    /** While a source is {@code catchingUp}, a split that waits for its turn holds the watermark, and will let go. */
    List<Verdict> symptoms(HealthEvidence evidence, boolean catchingUp) {
        List<Verdict> symptoms = new ArrayList<>();
        Map<String, Stuck> stillStuck = new HashMap<>();
        for (ComponentReading bolt : evidence.components(ComponentKind.BOLT).toList()) {
            ComponentProgress progress = evidence.progress(bolt);
            progress.poison()
                    .map(error -> blame(
                            Cause.POISON_RECORD,
                            bolt,
                            "fails on one record at each replay: %s.".formatted(Causes.firstLine(error))))
                    .ifPresent(symptoms::add);
            progress.sink()
                    .filter(sink -> sink.stalledFor().compareTo(patience(bolt)) >= 0)
                    .map(sink -> blame(
                            Cause.SINK_STALLED,
                            bolt,
                            "has written nothing for %s, with %s waiting%s."
                                    .formatted(
                                            ReasonText.span(sink.stalledFor()),
                                            ReasonText.count(sink.waiting(), "row"),
                                            sink.failure()
                                                    .map(failure -> ": " + Causes.firstLine(failure))
                                                    .orElse(""))))
                    .ifPresent(symptoms::add);
            progress.state()
                    .filter(StateVitals::full)
                    .map(state -> blame(
                            Cause.STATE_FULL,
                            bolt,
                            "takes no more records, since its state is full with %s."
                                    .formatted(ReasonText.count(state.keys(), "key"))))
                    .ifPresent(symptoms::add);
            progress.state()
                    .filter(state -> !catchingUp && state.heldFor().compareTo(STALL) >= 0)
                    .map(state -> blame(
                            Cause.WATERMARK_HELD,
                            bolt,
                            "closes no window, since its watermark has waited %s for %s."
                                    .formatted(
                                            ReasonText.span(state.heldFor()),
                                            state.heldBy().orElse("an input"))))
                    .ifPresent(symptoms::add);
            if (progress.sink().isEmpty() && progress.state().isEmpty()) {
                hung(bolt, evidence, stillStuck).ifPresent(symptoms::add);
            }
        }
        stuck = stillStuck;
        return symptoms;
    }

    /** Whether a bolt has stood still for a while, though not yet for long enough to say so. */
    boolean isInDoubt() {
        return !stuck.isEmpty();
    }

    /** A bolt that reports no progress of its own is hung if an executor is at work, and finishes no tuple. */
    private Optional<Verdict> hung(ComponentReading bolt, HealthEvidence evidence, Map<String, Stuck> stillStuck) {
        Optional<Verdict> found = Optional.empty();
        for (ExecutorVitals executor :
                evidence.vitals(bolt).map(ComponentVitals::executors).orElse(List.of())) {
            if (executor.queued() < LEAST_QUEUED || executor.busy() < 0.9) {
                continue;
            }
            long executed = bolt.executorReadings().stream()
                    .filter(reading -> reading.id().equals(executor.id()))
                    .map(ExecutorReading::counts)
                    .mapToLong(counts -> counts.executed().orElse(0))
                    .sum();
            Instant reported = evidence.now().minus(evidence.age());
            String key = bolt.id() + executor.id();
            Stuck now = Optional.ofNullable(stuck.get(key))
                    .filter(before -> before.executed() == executed)
                    .orElse(new Stuck(executed, reported));
            stillStuck.put(key, now);
            Duration span = Duration.between(now.since(), reported);
            if (span.compareTo(patience(bolt)) >= 0 && isFirstOfItsBolt(bolt, evidence)) {
                boolean sink = evidence.reading().wires().stream()
                        .noneMatch(wire -> wire.from().component().equals(bolt.id()));
                found = Optional.of(blame(
                        sink ? Cause.SINK_STALLED : Cause.NO_ACKS,
                        bolt,
                        "has finished no tuple for %s, with %s waiting%s"
                                .formatted(
                                        ReasonText.span(span),
                                        ReasonText.count(executor.queued(), "tuple"),
                                        Blame.withError(bolt, evidence))));
            }
        }
        return found;
    }

    /** A later step of a fused chain shares the queue, and may get nothing only because an earlier one filters. */
    private static boolean isFirstOfItsBolt(ComponentReading bolt, HealthEvidence evidence) {
        return Chains.of(evidence.reading().config()).host(bolt.id()).equals(bolt.id());
    }

    /** Longer for a bolt that is always slow. */
    private static Duration patience(ComponentReading bolt) {
        return Collections.max(
                List.of(STALL, Duration.ofMillis((long) (1.5 * bolt.latencyMs().orElse(0)))));
    }

    private static Verdict blame(Cause cause, ComponentReading bolt, String deed) {
        return new Verdict(cause, Optional.of(bolt.id()), "\"%s\" %s".formatted(bolt.id(), deed));
    }
}
