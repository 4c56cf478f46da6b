package dev.isobar.cluster.health;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WireReading;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Finds the component that loses a spout's tuples, among those that get them. */
final class Blame {
    /** Longer than the pause between two retries of a source or a sink. */
    private static final Duration RECENT = Duration.ofSeconds(70);

    private final HealthEvidence evidence;
    private final ComponentReading spout;
    private final List<ComponentReading> suspects;

    Blame(HealthEvidence evidence, ComponentReading spout) {
        this.evidence = evidence;
        this.spout = spout;
        Set<String> reached = new HashSet<>(Set.of(spout.id()));
        for (int known = 0; known < reached.size(); ) {
            known = reached.size();
            for (WireReading wire : evidence.reading().wires()) {
                if (reached.contains(wire.from().component())) {
                    reached.add(wire.to());
                }
            }
        }
        suspects = evidence.reading().components().stream()
                .filter(component -> reached.contains(component.id()))
                .toList();
    }

    /** The spout, and the bolts that its tuples reach. */
    Stream<ComponentReading> suspects() {
        return suspects.stream();
    }

    /** The errors that may still be happening, newest first. A rejected record is handled, so it is none. */
    static Stream<ReportedError> recentErrors(ComponentReading component, HealthEvidence evidence) {
        return component.allErrors().stream()
                .filter(error -> evidence.since(error).compareTo(RECENT.plus(evidence.age())) < 0
                        && error.rejection().isEmpty());
    }

    /** The component's recent error, as the end of a sentence. */
    static String withError(ComponentReading component, HealthEvidence evidence) {
        return recentErrors(component, evidence)
                .findFirst()
                .map(error -> ": " + ReasonText.cause(error) + ".")
                .orElse(".");
    }

    /** Ends the sentence with whoever is most likely at fault. */
    Verdict verdict(Verdict.Cause cause, String symptom) {
        return most(rates -> rates.failed().orElse(0))
                .map(bolt -> verdict(cause, symptom, bolt, "fails them"))
                .or(() -> suspects()
                        .filter(one -> recentErrors(one, evidence).findAny().isPresent())
                        .max(Comparator.comparing(one -> one.allErrors().get(0).time()))
                        .map(one -> verdict(cause, symptom, one, "reports")))
                .or(() -> most(rates ->
                                rates.throughput().orElse(0) - 2 * rates.acked().orElse(Double.POSITIVE_INFINITY))
                        .map(bolt -> verdict(cause, symptom, bolt, "does not ack them")))
                .orElseGet(() -> new Verdict(cause, Optional.of(spout.id()), symptom + "."));
    }

    private Verdict verdict(Verdict.Cause cause, String symptom, ComponentReading blamed, String deed) {
        return new Verdict(
                cause,
                Optional.of(blamed.id()),
                "%s. \"%s\" %s%s".formatted(symptom, blamed.id(), deed, withError(blamed, evidence)));
    }

    private Optional<ComponentReading> most(ToDoubleFunction<Rates> measure) {
        ToDoubleFunction<ComponentReading> of = bolt -> measure.applyAsDouble(evidence.rates(bolt));
        return suspects()
                .filter(one -> !one.id().equals(spout.id()) && of.applyAsDouble(one) > 0)
                .max(Comparator.comparingDouble(of));
    }
}
