package dev.isobar.model.check;

import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.schema.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows a field upstream, through the steps that rename or copy it, to the windows or timers that emitted it. */
public final class FieldOrigin {
    private record Carried(Wire wire, String field) {}

    private FieldOrigin() {}

    /** The name under which they emit a field of the card's input. Empty unless all use one name, and nothing changes its value. */
    public static Optional<String> of(CheckedTopology checked, CheckedComponent card, String field) {
        Set<String> names = new HashSet<>();
        Set<Carried> seen = new HashSet<>();
        Deque<Carried> waiting = new ArrayDeque<>();
        card.inputs().forEach(wire -> waiting.add(new Carried(wire, field)));
        while (!waiting.isEmpty()) {
            Carried next = waiting.remove();
            CheckedComponent from = checked.components().get(next.wire().from());
            if (from == null || !seen.add(next)) {
                continue;
            }
            if (from.isHeadStep() && UpstreamCards.carriesResults(from, next.wire().stream())) {
                names.add(next.field());
            } else if (UpstreamCards.of(checked, from).heads().stream().anyMatch(CheckedComponent::isHeadStep)) {
                Optional<String> before = inInput(from, next.wire().stream(), next.field());
                if (before.isEmpty()) {
                    return Optional.empty();
                }
                from.inputs().forEach(wire -> waiting.add(new Carried(wire, before.get())));
            }
        }
        return names.size() == 1 ? names.stream().findFirst() : Optional.empty();
    }

    /** The input field whose value a step passes on in this one. It asks what the step makes of a key of all its input's fields. */
    private static Optional<String> inInput(CheckedComponent step, String stream, String field) {
        Schema input = step.input().orElse(Schema.EMPTY);
        Meaning all = new Meaning.Results(step.id(), List.of(ResultColumn.of(input.names())), Optional.empty());
        Meaning passed = stream.equals(ComponentType.ERRORS_STREAM)
                ? Meaning.UNKNOWN
                : step.type().meaning(stream, new InputMeanings(step.id(), input, List.of(all)), step.values());
        return passed.keys().stream()
                .filter(key -> passed instanceof Meaning.Results)
                .flatMap(List::stream)
                .limit(input.names().size())
                .filter(column -> column.fields().contains(field))
                .map(ResultColumn::name)
                .findFirst();
    }
}
