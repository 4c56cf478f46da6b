package dev.isobar.model.flux;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Grouping;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.check.NearestName;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.FluxNode.Section;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.SystemInputs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads Flux's streams as wires. */
final class FluxStreams {
    final Map<Wire.Id, Wire> wires = new LinkedHashMap<>();
    final Map<Place, FluxLine> lines = new HashMap<>();

    /** The groupings that take arguments, by the names that they get as shared objects. */
    final Map<String, Definition> groupings = new LinkedHashMap<>();

    private final MergedFlux file;
    private final Placeholders placeholders;
    private final Definitions definitions;
    private final Remarks remarks;

    FluxStreams(MergedFlux file, Placeholders placeholders, Definitions definitions, Remarks remarks) {
        this.file = file;
        this.placeholders = placeholders;
        this.definitions = definitions;
        this.remarks = remarks;
    }

    /** Such as {@code LOCAL_OR_SHUFFLE}. Flux has none for the partial key grouping. */
    static String typeOf(Grouping.Kind kind) {
        return (kind == Grouping.Kind.PARTIAL_KEY ? Grouping.Kind.CUSTOM : kind).name();
    }

    void read(Section stream) throws FormatException {
        String from = placeholders.fixed(stream.required("from"));
        String to = placeholders.fixed(stream.required("to"));
        Section grouping = stream.required("grouping").section(List.of("type", "streamId", "args", "customClass"));
        Wire wire = new Wire(
                from,
                grouping.get("streamId").isPresent()
                        ? placeholders.fixed(grouping.required("streamId"))
                        : ComponentType.DEFAULT_STREAM,
                to,
                grouping(grouping));
        FluxLine line = stream.required("from").line();
        if (!file.bolts.containsKey(to)) {
            throw unknown(to, file.bolts.keySet(), "bolt", stream.required("to").line());
        }
        if (!from.equals(SystemInputs.COMPONENT) && !file.spouts.containsKey(from) && !file.bolts.containsKey(from)) {
            List<String> ids = Stream.concat(file.spouts.keySet().stream(), file.bolts.keySet().stream())
                    .toList();
            throw unknown(from, ids, "spout or bolt", line);
        }
        wires.put(wire.id(), wire);
        FluxLine before = lines.put(new Place.AtWire(wire.id()), line);
        if (before != null) {
            remarks.add(
                    line,
                    "The stream from " + from + " to " + to + " is on " + before
                            + " too. As in Storm, the later one counts");
        }
        stream.get("name")
                .filter(name ->
                        name instanceof FluxNode.Scalar label && !label.text().isEmpty())
                .ifPresent(name -> remarks.add(
                        name.line(), "The names of streams are only labels, which Flux ignores. They are not kept"));
    }

    private static FormatException unknown(String id, Collection<String> ids, String what, FluxLine line) {
        String hint = NearestName.to(id, ids)
                .map(meant -> ". Did you mean " + meant + "?")
                .orElse("");
        return line.fault("There is no " + what + " named " + id + hint);
    }

    private Grouping grouping(Section section) throws FormatException {
        FluxNode type = section.required("type");
        String written = placeholders.fixed(type);
        List<Grouping.Kind> kinds = Stream.of(Grouping.Kind.values())
                .filter(kind -> kind != Grouping.Kind.PARTIAL_KEY)
                .toList();
        Grouping.Kind kind = kinds.stream()
                .filter(known -> typeOf(known).equalsIgnoreCase(written))
                .findFirst()
                .orElseThrow(() -> type.fault("Flux has no grouping " + written + ". It has "
                        + kinds.stream().map(FluxStreams::typeOf).collect(joining(", "))));
        Map.of("args", Grouping.Kind.FIELDS, "customClass", Grouping.Kind.CUSTOM)
                .forEach((key, user) -> section.get(key)
                        .filter(unused -> kind != user)
                        .ifPresent(unused -> remarks.add(
                                unused.line(),
                                "Flux ignores the " + key + " of a " + written + " grouping. They are left out")));
        if (kind == Grouping.Kind.CUSTOM) {
            return custom(definitions.read(section.required("customClass").section(Definitions.KEYS), "a grouping"));
        }
        List<String> fields = new ArrayList<>();
        for (FluxNode field : kind.takesFields() ? section.list("args") : List.<FluxNode>of()) {
            fields.add(placeholders.fixed(field));
        }
        return new Grouping(kind, fields);
    }

    private Grouping custom(Definition definition) {
        Recipe recipe = definition.recipe();
        if (recipe.equals(Recipe.ofClass(recipe.className()))
                && !recipe.className().contains("$")) {
            return Grouping.custom(recipe.className());
        }
        String stem = recipe.className().replaceAll("^.*[.$]|\\W", "");
        for (int n = 1; ; n++) {
            String name = (stem.isEmpty() ? "grouping" : stem) + (n == 1 ? "" : "-" + n);
            if (!file.components.containsKey(name)
                    && groupings
                            .computeIfAbsent(name, free -> definition)
                            .recipe()
                            .equals(recipe)) {
                return Grouping.custom("@" + name);
            }
        }
    }
}
