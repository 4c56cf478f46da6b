package dev.isobar.cluster.doctor;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;

/**
 * A change of executors that has been asked for, and how the topology performed until then.
 *
 * @param target the tuples per second that it was sized for
 */
public record PendingResize(Performance before, Map<String, Integer> executors, double target) {
    /** The performance afterwards, once the topology runs steadily with the new executors. */
    public Optional<Performance> after(Diagnosis diagnosis) {
        return diagnosis
                .performance()
                .filter(measure -> executors.entrySet().stream()
                        .allMatch(wanted -> measure.bolt(wanted.getKey())
                                .filter(bolt -> bolt.executors() == wanted.getValue())
                                .isPresent()));
    }

    /** Such as {@code enrich ×2 → ×6, store ×1 → ×2}. */
    public String changes() {
        return before.bolts().stream()
                .filter(bolt -> executors.containsKey(bolt.id()))
                .map(bolt -> "%s ×%d → ×%d".formatted(bolt.id(), bolt.executors(), executors.get(bolt.id())))
                .collect(joining(", "));
    }

    /** Before and after: a line for the topology, and one for each bolt that was changed. */
    public List<String> report(Performance after) {
        if (after.bundled()) {
            return List.of(
                    "Records now travel in bundles, so without the probe the rate cannot be compared with the %s before."
                            .formatted(NumberText.rate(before.rate())));
        }
        List<String> lines = new ArrayList<>();
        lines.add("Rate %s → %s, for a target of %s.%s"
                .formatted(
                        NumberText.rate(before.rate()),
                        NumberText.rate(after.rate()),
                        NumberText.rate(target),
                        change(
                                " Complete latency %s → %s.",
                                before.latencyMs(), after.latencyMs(), NumberText::millis)));
        for (Performance.Bolt was : before.bolts()) {
            after.bolt(was.id())
                    .filter(is -> executors.containsKey(is.id()))
                    .ifPresent(is -> lines.add("%s ×%d → ×%d: %s → %s%s."
                            .formatted(
                                    was.id(),
                                    was.executors(),
                                    is.executors(),
                                    NumberText.rate(was.rate()),
                                    NumberText.rate(is.rate()),
                                    change(", busy %s → %s", was.busy(), is.busy(), NumberText::percent))));
        }
        return lines;
    }

    private static String change(String form, OptionalDouble was, OptionalDouble is, DoubleFunction<String> word) {
        return was.isPresent() && is.isPresent()
                ? form.formatted(word.apply(was.getAsDouble()), word.apply(is.getAsDouble()))
                : "";
    }
}
