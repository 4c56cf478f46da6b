package dev.isobar.model.check;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Checks the state store's settings, and that every window can close. */
final class StateChecks {
    private StateChecks() {}

    static void check(CheckedTopology checked, List<Problem> problems) {
        boolean isConnected = !StoreSettings.written(checked.topology().settings(), StoreSettings.CONNECTION)
                .isEmpty();
        BiConsumer<Property, String> fault = (property, message) -> problems.add(Problem.error(
                new Place.AtConfig(Optional.empty(), (isConnected ? StoreSettings.CONNECTION : property).key()),
                message));
        Values values = values(checked, fault);
        for (Property property : StoreSettings.PROPERTIES) {
            checked.topology()
                    .settings()
                    .get(property.key())
                    .filter(value -> !(value instanceof ConfigValue.Text))
                    .ifPresent(value -> fault.accept(property, property.key() + " must be text"));
            new PropertyChecks(property, values, Optional.empty(), (message, row) -> fault.accept(property, message))
                    .check();
        }
        StoreSettings.of(values)
                .flatMap(StoreSettings::fault)
                .ifPresent(message -> fault.accept(StoreSettings.URL, message));
        checkConfirmations(checked, problems);
        for (CheckedComponent card : checked.stateful()) {
            if (card.type().dropsDuplicates() && checked.hasAckers()) {
                UpstreamCards.of(checked, card).heads().stream()
                        .filter(CheckedComponent::isRaw)
                        .findFirst()
                        .ifPresent(
                                own -> problems.add(card.error("It cannot tell the replay of a tuple from " + own.id()
                                        + " from a duplicate, so a failure after it would lose that tuple."
                                        + " Write the spout as a Source, or choose at most once")));
            }
            if (card.type().takesWholeInput(card.values())) {
                UpstreamCards.sourcesOf(checked, card).stream()
                        .filter(source -> !source.isFinite())
                        .findFirst()
                        .ifPresent(source ->
                                problems.add(card.error("With no window length it emits at the end of its input, and "
                                        + source.id() + " has no end. Give it a window")));
            }
        }
    }

    /** Refuses what would have a source confirm a record that is then lost. */
    private static void checkConfirmations(CheckedTopology checked, List<Problem> problems) {
        for (CheckedComponent card : checked.components().values()) {
            if (card.type().confirmsToSenders() && !checked.hasAckers()) {
                problems.add(card.error(
                        "It answers once a record is acked, and the topology has no ackers. Choose exactly once"));
            }
            if (card.type().dropsDuplicates()) {
                UpstreamCards.of(checked, card).heads().stream()
                        .filter(head -> head.type().confirmsToSenders())
                        .findFirst()
                        .ifPresent(
                                source -> problems.add(
                                        card.error(
                                                "After a crash it would take a record that is sent to "
                                                        + source.id()
                                                        + " again for a duplicate, even if the first one never reached a sink."
                                                        + " Upsert by the key, or pass the records through Kafka or a Redis stream first")));
            }
        }
    }

    /** The {@link StoreSettings#PROPERTIES} in the topology's config, with parameters filled in. */
    static Values values(CheckedTopology checked, BiConsumer<Property, String> fault) {
        Parameters parameters = checked.parameters();
        Map<Property, Value> written = new HashMap<>();
        Map<Property, Value> resolved = new HashMap<>();
        Map<Property, Value> connected =
                ofConnection(checked, parameters, message -> fault.accept(StoreSettings.CONNECTION, message));
        for (Property property : StoreSettings.PROPERTIES) {
            Value value = connected.getOrDefault(
                    property,
                    new Value.Text(StoreSettings.written(checked.topology().settings(), property)));
            written.put(property, value);
            resolved.put(property, parameters.resolve(property, value, message -> fault.accept(property, message)));
        }
        return new Values(resolved).resolvedFrom(new Values(written), parameters.values());
    }

    /** The store's address, user and password, if it is a named connection. */
    private static Map<Property, Value> ofConnection(
            CheckedTopology checked, Parameters parameters, Consumer<String> fault) {
        Settings settings = checked.topology().settings();
        String name = parameters
                .filler()
                .inText(StoreSettings.written(settings, StoreSettings.CONNECTION))
                .text()
                .strip();
        NamedConnection connection = name.isEmpty()
                ? null
                : ConnectedCards.find(checked.topology().connections(), name, fault)
                        .orElse(null);
        if (connection == null) {
            return Map.of();
        }
        if (Stream.of(StoreSettings.URL, StoreSettings.USER, StoreSettings.PASSWORD)
                .anyMatch(own -> !StoreSettings.written(settings, own).isEmpty())) {
            fault.accept("The state store has a connection, so it takes no address, user or password of its own");
        }
        String address = Map.of("sql", "database", "redis", "url").get(connection.type());
        if (address == null || !connection.settings().containsKey(address)) {
            fault.accept("The state store needs a sql or redis connection with an address, which " + name + " is not");
            return Map.of();
        }
        Map<String, Property> byKey =
                Map.of(address, StoreSettings.URL, "user", StoreSettings.USER, "password", StoreSettings.PASSWORD);
        Map<Property, Value> values = new HashMap<>();
        connection.settings().forEach((key, value) -> {
            if (byKey.containsKey(key) && value instanceof Value.Text) {
                values.put(byKey.get(key), value);
            } else {
                fault.accept("The connection " + name + ", or a profile's override of it, has the unknown key " + key);
            }
        });
        return values;
    }
}
