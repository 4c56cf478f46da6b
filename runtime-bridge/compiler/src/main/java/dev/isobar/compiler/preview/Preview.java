package dev.isobar.compiler.preview;

import dev.isobar.model.Component;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.ComponentType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The tuples that each stream carried in a preview.
 *
 * @param ran the components that took part: all but the sinks, those with errors, and whatever those feed
 * @param given the components whose output was supplied by the user, so their code did not run
 */
public record Preview(Set<String> ran, Set<String> given, Map<ComponentStream, List<PreviewTuple>> tuples) {
    /** One stream of one component. */
    public record ComponentStream(String component, String stream) {}

    /** Whether a card is an end of the drawing, which a preview does not run. A sink may still have an errors stream. */
    public static boolean isSink(Component card) {
        return card.type().about().role() == ComponentType.Role.SINK
                || card.streams().isEmpty();
    }

    /** Empty where the component did not take part. */
    public Optional<List<PreviewTuple>> on(String component, String stream) {
        return Optional.of(tuples.getOrDefault(new ComponentStream(component, stream), List.of()))
                .filter(unused -> ran.contains(component));
    }

    /** What reaches a component, wire by wire. Empty unless all its upstream components ran. */
    public Optional<List<PreviewTuple>> into(CheckedComponent card) {
        return card.inputs().stream().allMatch(wire -> ran.contains(wire.from()))
                ? Optional.of(card.inputs().stream()
                        .flatMap(wire -> on(wire.from(), wire.stream()).orElseThrow().stream())
                        .toList())
                : Optional.empty();
    }
}
