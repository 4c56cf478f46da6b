package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Topology;
import dev.isobar.model.check.ConnectedCards;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.ParameterFiller;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The changes to a drawing that concern named connections. */
public final class ConnectionEdits {
    private ConnectionEdits() {}

    /** The connection that a card has chosen, if the drawing knows it. */
    public static Optional<NamedConnection> chosenBy(Component card, Topology topology) {
        return find(ConnectedCards.choiceOf(card), topology);
    }

    private static Optional<NamedConnection> find(String written, Topology topology) {
        return topology.connections()
                .find(new ParameterFiller(topology.parameters())
                        .inText(written)
                        .text()
                        .strip());
    }

    /** A connection with the settings that a card has of its own. Its address is spelled out, even if it is the default. */
    public static NamedConnection from(Component card, String name) {
        ConnectionType type = card.type().connectionType().orElseThrow();
        Map<String, Value> settings = new LinkedHashMap<>();
        type.properties().stream()
                .filter(property ->
                        property.equals(type.address()) || card.properties().containsKey(property.key()))
                .forEach(property -> settings.put(property.key(), card.value(property)));
        return new NamedConnection(name, type.id(), settings, List.of());
    }

    /** The card's own settings make way for the connection's, except for rows that the connection does not have. */
    public static Edit choose(String id, String name) {
        return new Edit(
                "Choose connection",
                topology -> Edits.mapComponent(topology, id, card -> {
                    Component chosen = card.with(ConnectionType.CHOICE, new Value.Text(name));
                    Map<String, Value> shared =
                            find(name, topology).map(NamedConnection::settings).orElse(Map.of());
                    for (Property property : card.type()
                            .connectionType()
                            .map(ConnectionType::properties)
                            .orElse(List.of())) {
                        if (property.kind() != Kind.TABLE
                                || card.value(property).equals(shared.get(property.key()))) {
                            chosen = chosen.without(property);
                        }
                    }
                    return chosen;
                }));
    }

    /** The card gets the connection's settings as its own, so that it still reaches the same place. */
    public static Edit detach(String id) {
        return new Edit(
                "Choose connection",
                topology -> Edits.mapComponent(
                        topology,
                        id,
                        card -> chosenBy(card, topology)
                                .map(connection -> ConnectedCards.withSettings(card, connection, misfit -> {}))
                                .orElse(card)
                                .without(ConnectionType.CHOICE)));
    }

    /** Makes the cards and the state store that use a connection call it by its new name. */
    public static Edit followRename(String oldName, String newName) {
        return new Edit("Rename connection", topology -> {
            Topology renamed = topology.withComponents(topology.components().stream()
                    .map(card -> ConnectedCards.choiceOf(card).equals(oldName)
                            ? card.with(ConnectionType.CHOICE, new Value.Text(newName))
                            : card)
                    .toList());
            return StoreSettings.written(topology.settings(), StoreSettings.CONNECTION)
                            .equals(oldName)
                    ? renamed.withSettings(
                            topology.settings().with(StoreSettings.CONNECTION.key(), new ConfigValue.Text(newName)))
                    : renamed;
        });
    }

    /** Removes the drawing's own connection of this name, if it has one, and adds {@code replacement}. */
    public static Edit replaceOwn(String name, Optional<NamedConnection> replacement) {
        return new Edit(
                "Change connection",
                topology -> withOwn(
                        topology,
                        Stream.concat(
                                topology.connections().own().stream()
                                        .filter(own -> !own.name().equals(name)),
                                replacement.stream())));
    }

    /** The drawing with the connections that it uses as its own, overrides applied, so that it needs no project or profile. */
    public static Topology selfContained(Topology topology) {
        return topology.withConnections(KnownConnections.NONE.withOwn(usedIn(topology)));
    }

    /** Those that its cards and its state store have chosen, overrides applied. */
    public static List<NamedConnection> usedIn(Topology topology) {
        return Stream.concat(
                        topology.components().stream().map(ConnectedCards::choiceOf),
                        Stream.of(StoreSettings.written(topology.settings(), StoreSettings.CONNECTION)))
                .flatMap(name -> find(name, topology).stream())
                .distinct()
                .toList();
    }

    /** The drawing in a project, without its own copies of that project's connections, which would hide later changes. */
    public static Topology joining(ProjectConnections project, Topology topology) {
        KnownConnections known = topology.connections().with(project);
        return withOwn(
                topology.withConnections(known),
                known.own().stream()
                        .filter(own -> project.find(own.name())
                                .filter(own::hasSameSettings)
                                .isEmpty()));
    }

    /** With the connections of a clipping whose names it does not know. */
    static Topology adopt(Topology clipping, Topology topology) {
        KnownConnections known = topology.connections();
        Stream<NamedConnection> brought = clipping.connections().own().stream()
                .filter(connection -> known.find(connection.name()).isEmpty())
                .map(connection -> new NamedConnection(
                        connection.name(),
                        connection.type(),
                        connection.settings(),
                        connection.formerNames().stream()
                                .filter(former -> known.find(former).isEmpty())
                                .toList()));
        return withOwn(topology, Stream.concat(known.own().stream(), brought));
    }

    private static Topology withOwn(Topology topology, Stream<NamedConnection> own) {
        return topology.withConnections(topology.connections().withOwn(own.toList()));
    }
}
