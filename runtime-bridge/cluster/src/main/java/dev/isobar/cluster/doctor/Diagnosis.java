package dev.isobar.cluster.doctor;

import dev.isobar.cluster.health.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * The doctor's current assessment of a topology.
 *
 * @param findings the root cause first
 * @param performance absent while the rates cannot be judged, in which case an empty list of findings does not mean healthy
 * @param unjudged why the rates cannot be judged, or only in part, in a sentence; otherwise empty
 * @param sizing present where there is a bottleneck or a target rate
 */
public record Diagnosis(
        Verdict verdict,
        List<Finding> findings,
        Optional<Performance> performance,
        String unjudged,
        Optional<Sizing> sizing) {
    /** Whether an empty list of findings means that nothing is wrong: records are seen to get through, at a rate that is judged. */
    public boolean isConclusive() {
        return verdict.state() == Verdict.State.HEALTHY
                && performance
                        .filter(known -> known.rate() > 0 && !known.bundled())
                        .isPresent();
    }

    /** Whether Storm has counted bundles, so that the rates are not of records, and there is no sizing. */
    public boolean isBundled() {
        return performance.filter(Performance::bundled).isPresent();
    }

    /** A few words on the findings, with no full stop. */
    public String summary() {
        String rate = performance
                .map(known -> " at " + NumberText.rate(known.rate(), known.bundled()))
                .orElse("");
        return switch (findings.size()) {
            case 0 -> isConclusive() ? performance.orElseThrow().summary() : "Nothing found so far";
            case 1 -> "1 finding" + rate;
            default -> findings.size() + " findings" + rate + ", the root cause first";
        };
    }
}
