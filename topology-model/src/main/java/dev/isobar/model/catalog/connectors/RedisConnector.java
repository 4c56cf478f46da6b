package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.StoreLogin;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** What the Redis source, lookup and sink have in common. */
interface RedisConnector extends Connector {
    Property URL = Property.required(
                    "url", "Server", Kind.ADDRESS, "Such as redis://user@host:6379/0, or rediss:// for TLS.")
            .orElse("redis://localhost:6379");
    Property PASSWORD = Property.optional("password", "Password", Kind.SECRET, "Empty where the server asks for none.")
            .foldedUnder(FoldTitles.LOGIN);
    Property TEMPLATE = Property.required(
            "key", "Key", Kind.TEXT, "Such as user:{id}, in which a field's name in braces stands for its value.");

    static List<String> fieldsIn(Values values) {
        return Pattern.compile("\\{([^{}]+)}")
                .matcher(values.text(TEMPLATE))
                .results()
                .map(field -> field.group(1))
                .distinct()
                .toList();
    }

    static void checkTemplate(Schema input, Values values, BiConsumer<Property, String> fault) {
        fieldsIn(values).stream()
                .filter(name -> input.field(name).isEmpty())
                .forEach(name -> fault.accept(
                        TEMPLATE, "There is no field " + name + ". The input has " + String.join(", ", input.names())));
    }

    /** The property that names its key. */
    default Property redisKey() {
        return TEMPLATE;
    }

    @Override
    default Optional<Property> subject() {
        return Optional.of(redisKey());
    }

    @Override
    default Optional<ConnectionType> namedAs() {
        return Optional.of(new ConnectionType("redis", List.of(URL, PASSWORD)));
    }

    @Override
    default List<Property> connection() {
        return List.of(URL, PASSWORD, redisKey());
    }

    @Override
    default String client(Values values, Code code) {
        return code.create(
                "redis.RedisKey",
                code.create("redis.RedisServer", code.text(values, URL), code.text(values, PASSWORD)),
                code.text(values, redisKey()));
    }

    @Override
    default List<MavenArtifact> libraries(Values values) {
        return List.of(CoreLibraries.REDIS);
    }

    @Override
    default Optional<StoreLogin> stateStore(Values values) {
        return Optional.of(new StoreLogin(values.resolved(URL), ResolvedText.of(""), values.resolved(PASSWORD)))
                .filter(login -> login.url().text().matches("rediss?://.+"));
    }

    static Map<Property, Value> followInTemplate(FieldRename rename, Values written) {
        return Map.of(TEMPLATE, new Value.Text(rename.inTemplate(written.text(TEMPLATE))));
    }
}
