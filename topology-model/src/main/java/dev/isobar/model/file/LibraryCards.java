package dev.isobar.model.file;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.MissingType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.group.Uses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * The cards whose types come from libraries. A file is read without its project, so each such card starts with a
 * {@link MissingType}, and gets its real type from the project's catalog afterwards.
 */
public final class LibraryCards {
    private LibraryCards() {}

    public static boolean areIn(Topology topology) {
        return topology.components().stream().anyMatch(card -> card.type().origin() == CodeOrigin.LIBRARY);
    }

    /** The drawing with each such card's type as this catalog has it. Its file would say the same as before. */
    public static Topology typed(Topology topology, Catalog catalog) {
        if (!areIn(topology)) {
            return topology;
        }
        return Uses.asDrawn(
                Uses.mapSaved(topology, body -> typed(body, catalog)),
                drawn -> drawn.withComponents(drawn.components().stream()
                        .map(card -> card.type().origin() == CodeOrigin.LIBRARY ? typed(card, catalog) : card)
                        .toList()));
    }

    private static Component typed(Component card, Catalog catalog) {
        String id = card.type().about().id();
        Optional<ComponentType> type = catalog.find(id);
        if (type.isEmpty()) {
            return missing(card, catalog.whyMissing(id));
        }
        try {
            return type.get().equals(card.type())
                    ? card
                    : TopologyReader.withProperties(card.withType(type.get(), Map.of()), written(card));
        } catch (FormatException misfit) {
            return missing(card, "Its properties do not fit " + id + " as the library declares it. " + misfit.reason());
        }
    }

    private static Component missing(Component card, String reason) {
        if (card.type() instanceof MissingType type) {
            return card.withType(type.because(reason), card.properties());
        }
        try {
            Map<String, YamlNode> given = written(card).entries();
            MissingType type = new MissingType(
                    card.type().about().id(), card.type().about().role(), shapes(given), card.streams(), reason);
            return TopologyReader.withProperties(card.withType(type, Map.of()), written(card));
        } catch (FormatException e) {
            throw new IllegalStateException("Isobar cannot read the properties that it wrote", e);
        }
    }

    private static YamlNode written(Component card) throws FormatException {
        return YamlNode.parse(Path.of(card.type().about().id()), TopologyWriter.properties(card));
    }

    /** The type of a card in a file, until its wires are known. */
    static MissingType unread(String id, Map<String, YamlNode> given) throws FormatException {
        return new MissingType(id, Role.STEP, shapes(given), List.of(), Catalog.BUILT_IN.whyMissing(id));
    }

    /** If the card's type is missing, gives it the role and the ports that its wires need. */
    static Component wired(Component card, List<Wire> wires) {
        if (!(card.type() instanceof MissingType type)) {
            return card;
        }
        Set<String> streams = new LinkedHashSet<>();
        wires.stream()
                .filter(wire -> wire.from().equals(card.id()) && !wire.stream().equals(ComponentType.ERRORS_STREAM))
                .forEach(wire -> streams.add(wire.stream()));
        boolean fed = wires.stream().anyMatch(wire -> wire.to().equals(card.id()));
        Role role = fed == streams.isEmpty() ? (fed ? Role.SINK : Role.SOURCE) : Role.STEP;
        if (role == Role.STEP) {
            streams.add(ComponentType.DEFAULT_STREAM);
        }
        streams.add(ComponentType.ERRORS_STREAM);
        return card.withType(
                new MissingType(type.id(), role, type.properties(), List.copyOf(streams), type.reason()),
                card.properties());
    }

    /** Every kind of property is written as text, as a list of texts, or as a list of mappings of texts. */
    private static List<Property> shapes(Map<String, YamlNode> given) throws FormatException {
        List<Property> properties = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : given.entrySet()) {
            YamlNode value = entry.getValue();
            Set<String> columns = new LinkedHashSet<>();
            Kind kind = value.node() instanceof SequenceNode ? Kind.INPUT_FIELDS : Kind.TEXT;
            for (YamlNode item : value.items()) {
                if (item.node() instanceof MappingNode) {
                    kind = Kind.TABLE;
                    columns.addAll(item.entries().keySet());
                }
            }
            properties.add(Property.optional(entry.getKey(), entry.getKey(), kind, "")
                    .withColumns(columns.stream()
                            .map(column -> Property.optional(column, column, Kind.TEXT, ""))
                            .toArray(Property[]::new)));
        }
        return properties;
    }
}
