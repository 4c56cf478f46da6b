package dev.isobar.model.check;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.catalog.connectors.RedisSinkType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Secrets;
import dev.isobar.model.declaration.Values;
import java.util.List;
import java.util.Optional;

/**
 * The Redis server or SQL database in which a cluster's workers keep checkpoints. It is set in the topology's config, and
 * is no part of the config that Storm gets.
 *
 * @param password a {@code ${secret:name}}, or empty
 */
public record StoreSettings(String url, String user, String password) {
    public static final Property URL = Property.optional(
            "isobar.state.url",
            "State store",
            Kind.ADDRESS,
            "Where a cluster's workers keep checkpoints: redis://host:6379 or jdbc:postgresql://host/database."
                    + " Empty keeps them on each worker's disk, as the sandbox always does.");
    public static final Property USER = Property.optional(
            "isobar.state.user", "State store user", Kind.TEXT, "For SQL. Redis takes it in its URL.");
    public static final Property PASSWORD =
            Property.optional("isobar.state.password", "State store password", Kind.SECRET, "Written ${secret:name}.");
    public static final List<Property> PROPERTIES = List.of(URL, USER, PASSWORD);

    /** The config key that is true in a running topology which has a store. */
    public static final String IN_USE = "isobar.state.shared";

    static Optional<StoreSettings> of(Values values) {
        return Optional.of(new StoreSettings(values.text(URL), values.text(USER), values.text(PASSWORD)))
                .filter(store -> !store.url().isEmpty());
    }

    static boolean isKey(String key) {
        return PROPERTIES.stream().anyMatch(property -> property.key().equals(key));
    }

    static Settings removeFrom(Settings settings) {
        return settings.without(URL.key()).without(USER.key()).without(PASSWORD.key());
    }

    /** One of its properties as the user wrote it. */
    public static String written(Settings settings, Property property) {
        return settings.get(property.key()).orElse(null) instanceof ConfigValue.Text text ? text.text() : "";
    }

    public boolean isRedis() {
        return url.matches("rediss?://.+");
    }

    boolean isSql() {
        return url.matches("jdbc:(postgresql|h2):.+");
    }

    /** Each named by one of its classes. */
    public List<String> libraries() {
        return isRedis()
                ? RedisSinkType.TYPE.libraries()
                : List.of(url.startsWith("jdbc:h2:") ? "org.h2.Driver" : "org.postgresql.Driver");
    }

    public List<String> secrets() {
        return Secrets.namesIn(url + " " + password);
    }
}
