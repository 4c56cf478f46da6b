package dev.isobar.model.connection;

import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings of one database or broker.
 *
 * @param type the id of a {@code ConnectionType}
 * @param settings by the key of a card's property: text, or the rows of a table
 * @param formerNames it still answers to these, since profiles and other drawings may have them
 */
public record NamedConnection(String name, String type, Map<String, Value> settings, List<String> formerNames) {
    /** It has no dot, which ends the name in a profile's override. */
    public static final String NAME = "[A-Za-z0-9][\\w-]{0,63}";

    public NamedConnection {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
        formerNames = List.copyOf(formerNames);
    }

    private static Optional<String> faultInName(String name) {
        return name.matches(NAME)
                ? Optional.empty()
                : Optional.of(
                        "A connection's name has up to 64 of A-Z, a-z, 0-9, _ and -, and starts with a letter or digit");
    }

    /** Why it cannot be written to a file beside these others, if it cannot. */
    public Optional<String> faultAmong(List<NamedConnection> others) {
        return faultInNameAmong(others)
                .or(() -> spelledOutSecret()
                        .map(key -> key + " spells out a password. Write ${secret:name} in its place"));
    }

    public Optional<String> faultInNameAmong(List<NamedConnection> others) {
        return faultInName(name)
                .or(() -> others.stream()
                        .flatMap(other -> names().stream()
                                .filter(other.names()::contains)
                                .map(taken -> taken.equals(other.name)
                                        ? "Another connection is named " + taken
                                        : "The connection " + other.name + " still answers to its former name "
                                                + taken))
                        .findFirst());
    }

    /** Oldest first. */
    public List<String> names() {
        return Stream.concat(formerNames.stream(), Stream.of(name)).toList();
    }

    public NamedConnection renamed(String newName) {
        return new NamedConnection(
                newName,
                type,
                settings,
                names().stream().filter(old -> !old.equals(newName)).toList());
    }

    public NamedConnection withSettings(Map<String, Value> newSettings) {
        return new NamedConnection(name, type, newSettings, formerNames);
    }

    public boolean hasSameSettings(NamedConnection other) {
        return type.equals(other.type) && settings.equals(other.settings);
    }

    /** The key of a setting that spells out a password, if one does. */
    public Optional<String> spelledOutSecret() {
        return settings.entrySet().stream()
                .filter(setting -> setting.getValue() instanceof Value.Rows table
                        ? table.rows().stream()
                                .anyMatch(row -> row.entrySet().stream()
                                        .anyMatch(cell -> spellsOutASecret(
                                                cell.getKey().equals("value")
                                                        ? row.getOrDefault("name", "")
                                                        : cell.getKey(),
                                                cell.getValue())))
                        : spellsOutASecret(setting.getKey(), ((Value.Text) setting.getValue()).text()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    static boolean spellsOutASecret(String key, String text) {
        boolean refers = Secrets.isReference(text.strip())
                || Placeholder.PATTERN.matcher(text.strip()).matches();
        return !refers && Passwords.isIn(key, text);
    }
}
