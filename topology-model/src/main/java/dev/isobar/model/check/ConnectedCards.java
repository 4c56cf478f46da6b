package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives a card the settings of the named connection that it has chosen, as if they were its own. */
public final class ConnectedCards {
    private ConnectedCards() {}

    /** The name that a card has chosen, as written; empty for none. A card whose library is missing has one too. */
    public static String choiceOf(Component card) {
        boolean canChoose = card.type().connectionType().isPresent()
                || card.type().whyUnavailable().isPresent();
        return canChoose && card.value(ConnectionType.CHOICE) instanceof Value.Text name
                ? name.text().strip()
                : "";
    }

    /** The card with the connection's settings. Those that do not fit are reported, and left out. */
    public static Component withSettings(Component card, NamedConnection connection, Consumer<String> fault) {
        ConnectionType type = card.type().connectionType().orElseThrow();
        Component connected = card;
        for (Map.Entry<Property, Value> setting :
                settingsOf(connection, type, fault).entrySet()) {
            Value value = setting.getValue();
            if (value instanceof Value.Rows shared && card.value(setting.getKey()) instanceof Value.Rows own) {
                // The card's rows keep their numbers, and a row of the connection yields to the card's of that name.
                String name = setting.getKey().columns().get(0).key();
                value = new Value.Rows(Stream.concat(
                                own.rows().stream(),
                                shared.rows().stream()
                                        .filter(row -> own.rows().stream()
                                                .noneMatch(mine -> Objects.equals(mine.get(name), row.get(name)))))
                        .toList());
            }
            connected = connected.with(setting.getKey(), value);
        }
        return connected;
    }

    private static Map<Property, Value> settingsOf(
            NamedConnection connection, ConnectionType type, Consumer<String> fault) {
        String lead = "The connection " + connection.name();
        if (!connection.type().equals(type.id())) {
            fault.accept(lead + " is of the type " + connection.type() + ", and this needs " + type.id());
            return Map.of();
        }
        connection
                .spelledOutSecret()
                .ifPresent(key -> fault.accept(
                        lead + " spells out a password in " + key + ". Write ${secret:name} in its place"));
        Map<Property, Value> settings = new LinkedHashMap<>();
        connection.settings().forEach((key, value) -> {
            Optional<Property> property = type.property(key);
            if (property.isEmpty()) {
                fault.accept(lead + ", or a profile's override of it, has the unknown key " + key + ". "
                        + Wording.listing(
                                "Its type takes",
                                type.properties().stream().map(Property::key).toList()));
            } else if (fits(property.get(), value)) {
                settings.put(property.get(), value);
            } else {
                fault.accept(lead + " needs "
                        + (property.get().columns().isEmpty()
                                ? "one value"
                                : Wording.listing("rows of", columnsOf(property.get())))
                        + " for " + key);
            }
        });
        return settings;
    }

    private static boolean fits(Property property, Value value) {
        return value instanceof Value.Rows table
                ? property.kind() == Kind.TABLE
                        && table.rows().stream()
                                .allMatch(row -> columnsOf(property).containsAll(row.keySet()))
                : property.kind() != Kind.TABLE;
    }

    private static List<String> columnsOf(Property table) {
        return table.columns().stream().map(Property::key).toList();
    }

    /** The connection of this name, or else a fault that says what to do. */
    static Optional<NamedConnection> find(KnownConnections known, String name, Consumer<String> fault) {
        Optional<NamedConnection> found = known.find(name);
        if (found.isEmpty()) {
            fault.accept(known.project()
                    .fault()
                    .map(reason -> "The connection " + name + " cannot be read. " + reason)
                    .orElseGet(() -> "There is no connection named " + name + ". "
                            + NearestName.to(
                                            name,
                                            known.all()
                                                    .map(NamedConnection::name)
                                                    .toList())
                                    .map(meant -> "Did you mean " + meant + "?")
                                    .orElse("Choose another, or add it to " + ProjectConnections.FILE)));
        }
        return found;
    }

    /** The card as it runs. If its connection cannot be used, the properties that it stands for go into {@code unresolved}. */
    static Component resolve(
            Component card,
            KnownConnections known,
            Parameters parameters,
            Set<Property> unresolved,
            List<Problem> problems) {
        if (card.type().connectionType().isEmpty() || choiceOf(card).isEmpty()) {
            return card;
        }
        ConnectionType type = card.type().connectionType().get();
        String name = parameters.filler().inText(choiceOf(card)).text().strip();
        Place place = new Place.AtProperty(card.id(), ConnectionType.CHOICE.key(), 0);
        Consumer<String> fault = message -> {
            unresolved.addAll(type.properties());
            problems.add(Problem.error(place, message));
        };
        for (Property property : type.properties()) {
            if (property.kind() != Kind.TABLE && card.properties().containsKey(property.key())) {
                unresolved.add(property);
                problems.add(Problem.error(
                        new Place.AtProperty(card.id(), property.key(), 0),
                        "\"" + property.label() + "\" comes from the connection " + name
                                + ". Set it there, or choose no connection"));
            }
        }
        return find(known, name, fault)
                .map(connection -> {
                    misspelledOverride(known, connection)
                            .or(() -> hiddenInProject(known, connection.name()))
                            .ifPresent(message -> problems.add(Problem.warning(place, message)));
                    return withSettings(card, connection, fault);
                })
                .orElse(card);
    }

    /** A profile serves many projects, so an override of an unknown connection is suspect only if its name is nearly right. */
    private static Optional<String> misspelledOverride(KnownConnections known, NamedConnection connection) {
        List<String> overridden = known.overrides().names();
        return NearestName.to(
                        connection.name(),
                        overridden.stream()
                                .filter(name -> known.find(name).isEmpty())
                                .toList())
                .filter(unused -> connection.names().stream().noneMatch(overridden::contains))
                .map(name -> "The cluster's profile overrides " + name + ", and not " + connection.name()
                        + ", which keeps the project's settings");
    }

    /** A drawing from a cluster's jar has that cluster's settings, which a run in the sandbox would use too. */
    private static Optional<String> hiddenInProject(KnownConnections known, String name) {
        return known.project()
                .find(name)
                .filter(shared ->
                        known.own().stream().anyMatch(own -> own.name().equals(name) && !own.hasSameSettings(shared)))
                .map(shared ->
                        "The drawing has its own connection " + name + ", with other settings than the project's."
                                + " Remove it to use the project's, or rename it");
    }

    /** Says which connection a problem is in, where it was found in one of the card's properties. */
    static Problem named(CheckedComponent card, Problem problem) {
        return !choiceOf(card.component()).isEmpty() && problem.place().equals(card.at(ConnectionType.CHOICE))
                ? new Problem(
                        problem.severity(),
                        problem.place(),
                        "In the connection " + card.values().text(ConnectionType.CHOICE) + ": " + problem.message())
                : problem;
    }
}
