package dev.isobar.compiler.preview;

import dev.isobar.model.check.CheckedComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What each stream carried.
 *
 * @param ran the components that took part: all but the sinks, those with errors, and whatever those feed
 * @param given those of them that did not run their own code, since tuples were given in their place
 */
public record Preview(Set<String> ran, Set<String> given, Map<Outlet, List<PreviewTuple>> tuples) {
    /** One stream of one component. */
    public record Outlet(String component, String stream) {}

    /** Empty where the component did not take part. */
    public Optional<List<PreviewTuple>> on(String component, String stream) {
        return Optional.of(tuples.getOrDefault(new Outlet(component, stream), List.of()))
                .filter(unused -> ran.contains(component));
    }

    /** What reaches a component, wire by wire. Empty unless all that feeds it took part. */
    public Optional<List<PreviewTuple>> into(CheckedComponent card) {
        return card.inputs().stream().allMatch(wire -> ran.contains(wire.from()))
                ? Optional.of(card.inputs().stream()
                        .flatMap(wire -> on(wire.from(), wire.stream()).orElseThrow().stream())
                        .toList())
                : Optional.empty();
    }
}
