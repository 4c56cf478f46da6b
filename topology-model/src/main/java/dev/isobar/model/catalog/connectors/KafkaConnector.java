package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What the Kafka source and sink have in common. */
interface KafkaConnector extends Connector {
    Property SERVERS = Property.required("servers", "Brokers", Kind.TEXT, "One or more host:port, with commas between.")
            .orElse("localhost:9092");
    Property TOPIC = Property.required("topic", "Topic", Kind.TEXT, "Its name.");
    Property TLS = Property.optional("tls", "TLS", Kind.FLAG, "Encrypts, and verifies the brokers' certificates.")
            .foldedUnder(FoldTitles.SECURITY);
    Property AUTHORITY = Property.optional(
                    "ca",
                    "Certificate authority",
                    Kind.INPUT_FILE,
                    "A PEM file, for brokers that Java does not trust as it is.")
            .foldedUnder(FoldTitles.SECURITY);
    Property KEYTAB = Property.optional(
                    "keytab",
                    "Keytab",
                    Kind.TEXT,
                    "Its path on the workers. Empty uses the ticket that AutoTGT carries, or else the one from kinit.")
            .foldedUnder(FoldTitles.SECURITY);
    Property TOKEN_URL = Property.optional("token-url", "Token URL", Kind.TEXT, "The OAuth server's token endpoint.")
            .foldedUnder(FoldTitles.SECURITY);
    Property SCOPE = Property.optional("scope", "Scope", Kind.TEXT, "If the OAuth server wants one.")
            .foldedUnder(FoldTitles.SECURITY);
    String OAUTH = "OAUTHBEARER";
    String GSSAPI = "GSSAPI";
    Property LOGIN = Property.choice(
                    "login",
                    "Login",
                    List.of("none", "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", GSSAPI, OAUTH),
                    "The SASL mechanism. GSSAPI is Kerberos.")
            .revealing(GSSAPI, List.of(KEYTAB))
            .revealing(OAUTH, List.of(TOKEN_URL, SCOPE))
            .foldedUnder(FoldTitles.SECURITY);
    Property USER = Property.optional(
                    "user",
                    "User",
                    Kind.TEXT,
                    "For the login. With GSSAPI, the principal. With OAUTHBEARER, the client id.")
            .foldedUnder(FoldTitles.SECURITY);
    Property PASSWORD = Property.optional(
                    "password", "Password", Kind.SECRET, "For the login. With OAUTHBEARER, the client secret.")
            .foldedUnder(FoldTitles.SECURITY);
    Property NAME = Property.required("name", "Name", Kind.TEXT, "Such as compression.type.");
    Property VALUE = Property.required("value", "Value", Kind.ADDRESS, "A ${secret:name} for a password or key.");
    Property SETTINGS = Property.optional(
                    "settings",
                    "Other settings",
                    Kind.TABLE,
                    "Any others of Kafka's client, as for a client certificate.")
            .withColumns(NAME, VALUE)
            .foldedUnder(FoldTitles.MORE);

    /** The settings that hold a secret. Kafka logs them as hidden, and all others as they are. */
    Set<String> HIDDEN = Set.of(
            "sasl.jaas.config",
            "sasl.oauthbearer.client.credentials.client.secret",
            "sasl.oauthbearer.assertion.private.key.passphrase",
            "ssl.key.password",
            "ssl.keystore.key",
            "ssl.keystore.password",
            "ssl.truststore.password");

    static void checkConnection(Values values, BiConsumer<Property, String> fault) {
        if (!values.text(TOPIC).matches("[A-Za-z0-9._-]{1,249}")) {
            fault.accept(TOPIC, "A topic's name has up to 249 letters, digits, dots, _ and -");
        }
        if (!values.flag(TLS) && values.isSet(AUTHORITY)) {
            fault.accept(TLS, "A certificate authority needs TLS. Switch it on");
        }
        boolean logsIn = !values.isDefault(LOGIN);
        if (values.text(LOGIN).equals(GSSAPI)) {
            checkKerberos(values, fault);
        } else if (logsIn && (values.get(USER).isEmpty() || values.get(PASSWORD).isEmpty())) {
            fault.accept(LOGIN, "The login needs a user and a password");
        } else if (!logsIn && values.isSet(PASSWORD)) {
            fault.accept(LOGIN, "Choose the login that the password is for");
        }
        if (values.text(LOGIN).equals(OAUTH) && !values.text(TOKEN_URL).matches("https?://[^,\\s]+")) {
            fault.accept(TOKEN_URL, "OAuth needs a token URL, such as https://login.example.com/oauth2/token");
        }
        for (Values setting : values.rows(SETTINGS)) {
            String name = setting.text(NAME);
            boolean hasSecret = !Secrets.namesIn(setting.text(VALUE)).isEmpty();
            boolean needsNone = name.equals("sasl.jaas.config") && !Passwords.isEmbeddedIn(setting.text(VALUE));
            if (hasSecret && !HIDDEN.contains(name)) {
                fault.accept(SETTINGS, name + " cannot take a secret, since Kafka logs its value");
            } else if (!hasSecret && HIDDEN.contains(name) && !needsNone) {
                fault.accept(SETTINGS, name + " spells out a password. Write ${secret:name} in its place");
            }
        }
    }

    private static void checkKerberos(Values values, BiConsumer<Property, String> fault) {
        if (values.isSet(PASSWORD)) {
            fault.accept(PASSWORD, "GSSAPI takes a keytab or a ticket, and no password");
        }
        if (values.isSet(KEYTAB) && !values.isSet(USER)) {
            fault.accept(USER, "A keytab needs the principal to log in as");
        }
        if (values.isSet(KEYTAB) && !values.text(KEYTAB).matches("(/|[A-Za-z]:|\\\\).*")) {
            fault.accept(KEYTAB, "Give the keytab's whole path on the workers. It is not put into the jar");
        }
    }

    @Override
    default Optional<Property> subject() {
        return Optional.of(TOPIC);
    }

    @Override
    default Optional<ConnectionType> namedAs() {
        return Optional.of(new ConnectionType(
                "kafka",
                Stream.concat(
                                connection().stream().filter(property -> !property.equals(TOPIC)),
                                SchemaFormatType.registryProperties())
                        .toList()));
    }

    @Override
    default List<Property> connection() {
        return List.of(SERVERS, TOPIC, TLS, AUTHORITY, LOGIN, USER, PASSWORD, KEYTAB, TOKEN_URL, SCOPE, SETTINGS);
    }

    FormatType format(Values values);

    @Override
    default String client(Values values, Code code) {
        return format(values) instanceof SchemaFormatType format
                ? code.create("kafka.TopicWithSchema", topic(values, code), format.serviceCode(values, code))
                : topic(values, code);
    }

    /** A {@code KafkaTopic}. */
    static String topic(Values values, Code code) {
        List<String> calls = new ArrayList<>();
        if (values.flag(TLS)) {
            calls.add("overTls()");
        }
        if (values.isSet(AUTHORITY)) {
            calls.add("trusting(" + code.inputFile(values, AUTHORITY) + ")");
        }
        if (values.text(LOGIN).equals(GSSAPI)) {
            calls.add("kerberos(%s, %s)".formatted(code.text(values, USER), code.text(values, KEYTAB)));
        } else if (values.text(LOGIN).equals(OAUTH)) {
            calls.add("oauth(%s, %s, %s, %s)"
                    .formatted(
                            code.text(values, TOKEN_URL),
                            code.text(values, USER),
                            code.text(values, PASSWORD),
                            code.text(values, SCOPE)));
        } else if (!values.isDefault(LOGIN)) {
            calls.add("login(%s, %s, %s)"
                    .formatted(code.text(values, LOGIN), code.text(values, USER), code.text(values, PASSWORD)));
        }
        values.rows(SETTINGS)
                .forEach(row -> calls.add("setting(" + code.text(row, NAME) + ", " + code.text(row, VALUE) + ")"));
        return ConnectorCode.chain(
                code.create("kafka.KafkaTopic", code.text(values, SERVERS), code.text(values, TOPIC)), calls);
    }

    /** With every compression codec, since the producers of a topic choose which is used. */
    @Override
    default List<MavenArtifact> libraries(Values values) {
        MavenArtifact client = MavenArtifact.of(
                "org.apache.kafka:kafka-clients",
                "com.github.luben:zstd-jni",
                "at.yawk.lz4:lz4-java",
                "org.xerial.snappy:snappy-java");
        // Kafka reads tokens with Jackson and jose4j, and declares neither.
        boolean hasOAuth = values.text(LOGIN).equals(OAUTH)
                || values.rows(SETTINGS).stream()
                        .anyMatch(setting -> setting.text(NAME).equals("sasl.mechanism")
                                || setting.text(NAME).startsWith("sasl.oauthbearer."));
        return Stream.concat(
                        hasOAuth
                                ? Stream.of(
                                        client,
                                        CoreLibraries.JSON_BINDING,
                                        MavenArtifact.of("org.bitbucket.b_c:jose4j"))
                                : Stream.of(client),
                        format(values).libraries(values).stream())
                .distinct()
                .toList();
    }
}
