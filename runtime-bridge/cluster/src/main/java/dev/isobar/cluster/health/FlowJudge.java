package dev.isobar.cluster.health;

import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges whether records get through a topology, from its spouts to its sinks. */
final class FlowJudge {
    /** Loading classes, connecting and restoring state can hold the first tuples up for this long. */
    private static final Duration WARM_UP = Duration.ofMinutes(1);

    private final Map<String, SpoutJudge> spouts = new HashMap<>();
    private final BoltJudge bolts = new BoltJudge();

    /** With {@code timeoutsDue}, tuples were lost in a restart, and will time out however well it works now. */
    Verdict judge(HealthEvidence evidence, boolean timeoutsDue) {
        List<ComponentReading> sources =
                evidence.components(ComponentKind.SPOUT).toList();
        sources.forEach(spout -> of(spout).update(spout, evidence, timeoutsDue));
        if (evidence.reading().ended()) {
            return Verdict.of(Cause.FINISHED, "All input is done.");
        }
        List<Verdict> symptoms = new ArrayList<>(bolts.symptoms(
                evidence, sources.stream().anyMatch(spout -> of(spout).isCatchingUp(spout, evidence))));
        sources.forEach(spout -> of(spout).symptoms(spout, evidence).forEach(symptoms::add));
        return symptoms.stream()
                .min(Comparator.comparing(Verdict::cause))
                .map(worst -> worst.cause().isStandstill() && isWarmingUp(evidence) ? starting() : worst)
                .orElseGet(() -> activity(sources, evidence));
    }

    private static boolean isWarmingUp(HealthEvidence evidence) {
        return evidence.workers().stream().anyMatch(worker -> worker.span().compareTo(WARM_UP) < 0)
                && evidence.components(ComponentKind.SPOUT)
                        .allMatch(spout -> spout.counts().acked().orElse(0) == 0)
                && evidence.reading().components().stream()
                        .allMatch(one ->
                                Blame.recentErrors(one, evidence).findAny().isEmpty());
    }

    private Verdict activity(List<ComponentReading> sources, HealthEvidence evidence) {
        List<Cause> causes = sources.stream()
                .map(spout -> of(spout).activity(spout, evidence))
                .toList();
        if (causes.isEmpty()
                || causes.contains(Cause.NO_EVIDENCE_YET)
                || (bolts.isInDoubt() && !causes.contains(Cause.PROGRESSING))) {
            return Verdict.of(
                    Cause.NO_EVIDENCE_YET,
                    evidence.vitals().isPresent()
                            ? "It takes some more seconds to tell whether records get through."
                            : "It takes two of Storm's reports, %s apart, to tell whether records get through."
                                    .formatted(ReasonText.span(
                                            evidence.reading().config().reportInterval())));
        }
        if (causes.contains(Cause.PROGRESSING)) {
            return Verdict.of(Cause.PROGRESSING, progress(sources, evidence));
        }
        return causes.contains(Cause.STARTING) ? starting() : Verdict.of(Cause.NO_INPUT, quiet(sources, evidence));
    }

    /** A source holds so few bundles in flight that Storm's sample can miss them. */
    private static String quiet(List<ComponentReading> sources, HealthEvidence evidence) {
        return evidence.reading().config().estimated()
                        && sources.stream().anyMatch(spout -> spout.counts().bundled())
                ? "Its workers are up, and no record is acked. Either none comes in, or a few bundles are held up, which only the probe can tell."
                : "Its workers are up, and no record comes in.";
    }

    private String progress(List<ComponentReading> sources, HealthEvidence evidence) {
        if (sources.stream().allMatch(spout -> of(spout).isUntracked(spout, evidence))) {
            return "Records are emitted, and not tracked by acks.";
        }
        double acked = sources.stream()
                .mapToDouble(spout -> evidence.rates(spout).acked().orElse(0))
                .sum();
        String what = sources.stream().anyMatch(spout -> evidence.rates(spout).bundled())
                ? " tuples a second are acked, among them bundles of records."
                : " records a second are acked.";
        return Optional.of(acked)
                .filter(rate -> rate > 0)
                .map(rate -> ReasonText.rate(rate) + what)
                .orElse("Records were acked within the last half minute.");
    }

    private static Verdict starting() {
        return Verdict.of(Cause.STARTING, "Waiting for the first record to be acked.");
    }

    private SpoutJudge of(ComponentReading spout) {
        return spouts.computeIfAbsent(spout.id(), id -> new SpoutJudge());
    }
}
