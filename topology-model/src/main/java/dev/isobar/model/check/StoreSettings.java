package dev.isobar.model.check;

import dev.isobar.api.Secrets;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.StoreLogin;
import dev.isobar.model.declaration.Values;
import java.net.URL;
import java.util.List;
import java.util.Optional;

/**
 * The Redis server, SQL database or folder in which a cluster's workers keep checkpoints. It is either borrowed from a
 * sink, or named by keys in the drawing's config. Those keys are not passed on to Storm.
 *
 * @param password a {@code ${secret:name}}, or empty
 * @param lender the id of the sink that it is borrowed from; empty if the drawing names the store
 */
public record StoreSettings(String url, String user, String password, String lender) {
    public static final Property URL = Property.optional(
            "isobar.state.url",
            "State store",
            Kind.ADDRESS,
            "Where a cluster's workers keep checkpoints: redis://host:6379, jdbc:postgresql://host/database, or"
                    + " file:/folder that all of them see. Empty takes the store of the cluster's profile, or else borrows"
                    + " a sink's. The sandbox always uses its own folder.");
    public static final Property USER = Property.optional(
            "isobar.state.user", "State store user", Kind.TEXT, "For SQL. Redis takes it in its URL.");
    public static final Property PASSWORD =
            Property.optional("isobar.state.password", "State store password", Kind.SECRET, "Written ${secret:name}.");
    public static final Property CONNECTION = Property.optional(
            "isobar.state.connection",
            "State store connection",
            Kind.TEXT,
            "The name of a SQL or Redis connection, in place of the three below.");
    public static final List<Property> PROPERTIES = List.of(CONNECTION, URL, USER, PASSWORD);

    static final String FILE = "file:";

    public StoreSettings(String url, String user, String password) {
        this(url, user, password, "");
    }

    /** The same settings, with the places where the topology's parameters went into them. */
    public StoreLogin login(CheckedTopology checked) {
        if (isBorrowed()) {
            return checked.component(lender)
                    .flatMap(BorrowedStore::loginOf)
                    .orElse(new StoreLogin(ResolvedText.of(url), ResolvedText.of(user), ResolvedText.of(password)));
        }
        Values values = StateChecks.values(checked, (property, fault) -> {});
        return new StoreLogin(values.resolved(URL), values.resolved(USER), values.resolved(PASSWORD));
    }

    static Optional<StoreSettings> of(Values values) {
        return Optional.of(new StoreSettings(values.text(URL), values.text(USER), values.text(PASSWORD)))
                .filter(store -> !store.url().isEmpty());
    }

    static boolean isKey(String key) {
        return PROPERTIES.stream().anyMatch(property -> property.key().equals(key));
    }

    static Settings removeFrom(Settings settings) {
        return settings.without(CONNECTION.key())
                .without(URL.key())
                .without(USER.key())
                .without(PASSWORD.key());
    }

    /** Whether a drawing's config names a store. */
    public static boolean isNamedIn(Settings settings) {
        return !(written(settings, URL) + written(settings, CONNECTION)).isEmpty();
    }

    /** One of its properties as the user wrote it. */
    public static String written(Settings settings, Property property) {
        return settings.get(property.key()).orElse(null) instanceof ConfigValue.Text text ? text.text() : "";
    }

    public boolean isRedis() {
        return url.matches("rediss?://.+");
    }

    private boolean isSql() {
        return url.matches("jdbc:(postgresql|h2):.+");
    }

    /** The folder of a {@code file:} store, as the workers spell it. */
    public Optional<String> folder() {
        return Optional.of(url)
                .filter(text -> text.startsWith(FILE))
                .map(text -> text.substring(FILE.length()).replaceFirst("^//(?=/)", ""));
    }

    public boolean isBorrowed() {
        return !lender.isEmpty();
    }

    /** Why the workers could not use its address, if they could not. */
    public Optional<String> fault() {
        if (folder().isEmpty()) {
            return isRedis() || isSql()
                    ? Optional.empty()
                    : Optional.of(
                            "The state store must start with redis://, rediss://, jdbc:postgresql:, jdbc:h2: or file:");
        }
        if (!folder().get().matches("(/(?!/)|[A-Za-z]:[\\\\/]|\\\\\\\\).*")) {
            return Optional.of("A folder for state needs its whole path, as in file:/mnt/shared/state");
        }
        return Secrets.namesIn(url).isEmpty()
                ? Optional.empty()
                : Optional.of("A folder for state cannot take a secret. Spell out its path");
    }

    /** Says where state is kept, and why there. */
    public String sentence() {
        String place = folder().map(path -> "the folder " + path).orElse(url);
        if (!isBorrowed()) {
            return "State is kept in " + place + ", the store that is named for it.";
        }
        String whose = folder().isPresent() ? "beside the file" : isRedis() ? "the server" : "the database";
        return "State is kept in " + place + ", " + whose + " of " + lender + ", since no store is named."
                + (folder().isPresent() ? " All workers must then run on one machine." : "");
    }

    public List<MavenArtifact> libraries() {
        if (folder().isPresent()) {
            return List.of();
        }
        return List.of(
                isRedis()
                        ? CoreLibraries.REDIS
                        : url.startsWith("jdbc:h2:") ? CoreLibraries.H2 : CoreLibraries.POSTGRES);
    }

    public List<String> secrets() {
        return folder().isPresent() ? List.of() : Secrets.namesIn(url + " " + password);
    }
}
