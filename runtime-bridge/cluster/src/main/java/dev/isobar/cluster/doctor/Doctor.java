package dev.isobar.cluster.doctor;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the detectors. A finding that another explains is left out, or listed after its cause. */
public final class Doctor {
    private static final String BUNDLED =
            "Storm counts a bundle of records as one tuple, so without the probe the doctor cannot size the bolts, find a hot key, or tell whether an offered rate is met.";

    private Doctor() {}

    /** {@code target} is the tuples per second, over all spouts, to size for in place of the offered rate. */
    public static Diagnosis examine(Observation observation, DrawingFacts facts, OptionalDouble target) {
        LiveTopology live = observation.latest();
        TopologyReading reading = live.reading();
        List<Finding> findings = new ArrayList<>();
        if (reading.summary().status() != TopologyStatus.KILLED) {
            CrashDetector crashes = new CrashDetector(observation);
            Stream.of(crashes.unscheduled(), crashes.memory(), crashes.loop())
                    .forEach(finding -> finding.ifPresent(findings::add));
        }
        if (reading.summary().status() != TopologyStatus.ACTIVE
                || reading.ended()
                || live.verdict().cause().isOfWorkers()) {
            return new Diagnosis(live.verdict(), findings, Optional.empty(), unjudged(live), Optional.empty());
        }
        Optional<LoadGraph> graph = LoadGraph.of(observation, facts);
        Optional<Finding> root = new ProgressDetector(observation).root();
        Optional<Sizing> sizing = Optional.empty();
        if (root.isPresent()) {
            findings.add(0, root.get());
            new ErrorDetector(observation)
                    .findings()
                    .filter(errors -> !errors.component().equals(root.get().component()))
                    .forEach(findings::add);
        } else {
            sizing = findInRates(observation, graph, target, findings);
        }
        return new Diagnosis(
                live.verdict(),
                List.copyOf(findings),
                graph.map(known -> Performance.of(known, live)),
                graph.map(known -> known.isBundled() ? BUNDLED : "").orElseGet(() -> unjudged(live)),
                sizing);
    }

    /** Adds what the counts and rates show to the findings. */
    private static Optional<Sizing> findInRates(
            Observation observation, Optional<LoadGraph> graph, OptionalDouble target, List<Finding> findings) {
        ProgressDetector progress = new ProgressDetector(observation);
        TimeoutDetector timeouts = new TimeoutDetector(observation);
        Optional<Finding> culprit = timeouts.culprit(graph);
        culprit.ifPresent(findings::add);
        progress.standstill().ifPresent(findings::add);
        graph.ifPresent(known -> new TickDetector(known).findings().forEach(findings::add));
        Optional<Sizing> sizing =
                graph.flatMap(known -> findSaturation(known, target, culprit.isEmpty() && timeouts.occur(), findings));
        boolean explained = !findings.isEmpty();
        new ErrorDetector(observation).findings().forEach(findings::add);
        if (!explained && graph.isPresent()) {
            timeouts.unexplained().ifPresent(findings::add);
            new ThrottlingDetector(graph.get(), new SaturationDetector(graph.get()))
                    .findings()
                    .forEach(findings::add);
        }
        progress.unexplained(findings).ifPresent(finding -> findings.add(0, finding));
        progress.growingLag(findings.stream().anyMatch(finding -> finding.kind() != Finding.Kind.ERRORS))
                .ifPresent(findings::add);
        return sizing;
    }

    /** Adds skew and bottlenecks to the findings. */
    private static Optional<Sizing> findSaturation(
            LoadGraph graph, OptionalDouble target, boolean timingOut, List<Finding> findings) {
        SaturationDetector saturation = new SaturationDetector(graph);
        // A bolt that hangs is busy too.
        List<ComponentLoad> bottlenecks = saturation.bottlenecks().stream()
                .filter(component -> component.rates().rate() > 0 || findings.isEmpty())
                .toList();
        Optional<Sizing> sizing = graph.isBundled() || (bottlenecks.isEmpty() && target.isEmpty())
                ? Optional.empty()
                : new Sizer(graph, saturation).size(target, bottlenecks);
        Map<Boolean, List<ComponentLoad>> skewed = graph.bolts().stream()
                .filter(saturation::isSkewed)
                .collect(Collectors.partitioningBy(saturation::isSaturated));
        // Skew that still leaves room is not what holds the topology back.
        skewed.getOrDefault(true, List.of()).forEach(bolt -> findings.add(saturation.skew(bolt)));
        bottlenecks.forEach(component -> findings.add(saturation.bottleneck(component, sizing, timingOut)));
        skewed.getOrDefault(false, List.of()).forEach(bolt -> findings.add(saturation.skew(bolt)));
        return sizing;
    }

    private static String unjudged(LiveTopology live) {
        TopologyStatus status = live.reading().summary().status();
        if (status != TopologyStatus.ACTIVE) {
            return "It is " + status.name().toLowerCase(Locale.ROOT) + ", so there are no rates to judge.";
        }
        if (live.reading().ended()) {
            return "It has reached the end of its input, so there are no rates to judge.";
        }
        if (live.reading().workers().isEmpty()) {
            return "It has no worker yet.";
        }
        if (!live.workersAreUp()) {
            return "Its rates say nothing until all its workers are up.";
        }
        long interval = live.reading().config().reportInterval().toSeconds();
        return live.vitals().isEmpty() && interval > 5
                ? "A rate takes two reports, which on this cluster are " + interval + " s apart."
                : "Its rates are judged once it has run steadily for some seconds.";
    }
}
