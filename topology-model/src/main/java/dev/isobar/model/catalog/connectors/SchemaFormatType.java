package dev.isobar.model.catalog.connectors;

import static dev.isobar.model.declaration.SchemaFile.REGISTRY;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.SchemaFile;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Avro and Protobuf, whose messages need a schema from a file or a registry. */
enum SchemaFormatType implements FormatType {
    AVRO("avro.AvroFormat"),
    PROTOBUF("protobuf.ProtobufFormat");

    private static final Property USER = Property.optional(
                    "registry-user", "Registry user", Kind.TEXT, "Or an API key, for basic authentication.")
            .foldedUnder(FoldTitles.REGISTRY);
    private static final Property PASSWORD = Property.optional(
                    "registry-password", "Registry password", Kind.SECRET, "Or the API key's secret.")
            .foldedUnder(FoldTitles.REGISTRY);
    private static final Property AUTHORITY = Property.optional(
                    "registry-ca",
                    "Registry's certificate authority",
                    Kind.INPUT_FILE,
                    "A PEM file, for a registry that Java does not trust as it is.")
            .foldedUnder(FoldTitles.REGISTRY);
    private static final Property SUBJECT = Property.optional(
                    "subject",
                    "Subject",
                    Kind.TEXT,
                    "The schema's name in the registry. For Kafka, empty means TOPIC-value.")
            .foldedUnder(FoldTitles.REGISTRY);
    private static final Property REGISTER = Property.optional(
                    "register",
                    "Register the schema",
                    Kind.FLAG,
                    "Adds the file's schema to the subject, or one derived from the input. Otherwise the subject must"
                            + " have the file's, and with no file its latest is used.")
            .orElse("true")
            .foldedUnder(FoldTitles.REGISTRY);

    private final String builtIn;

    SchemaFormatType(String builtIn) {
        this.builtIn = builtIn;
    }

    /** Those that say how to reach the registry. */
    static Stream<Property> registryProperties() {
        return Stream.of(REGISTRY, USER, PASSWORD, AUTHORITY);
    }

    @Override
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isBinary() {
        return true;
    }

    @Override
    public List<Property> readingProperties() {
        return properties(FieldSelection.FIELDS, FieldSelection.SOURCES);
    }

    @Override
    public List<Property> writingProperties() {
        return properties(REGISTER);
    }

    private List<Property> properties(Property... last) {
        return Stream.concat(
                        Stream.of(SchemaFile.PATH, SchemaFile.MESSAGE, REGISTRY, USER, PASSWORD, AUTHORITY, SUBJECT),
                        Stream.of(last))
                .filter(property -> this == PROTOBUF || !property.equals(SchemaFile.MESSAGE))
                .toList();
    }

    @Override
    public Optional<Property> service(Values values) {
        return Optional.of(REGISTRY).filter(values::isSet);
    }

    @Override
    public void checkReading(Values values, BiConsumer<Property, String> fault) {
        checkSchema(values, fault);
        FieldSelection.check(values, fault);
    }

    @Override
    public void checkWriting(Schema input, Values values, BiConsumer<Property, String> fault) {
        checkSchema(values, fault);
        if (values.isSet(REGISTRY) && !values.isSet(SUBJECT) && !values.isSet(KafkaConnector.TOPIC)) {
            fault.accept(SUBJECT, "\"Subject\" is not set");
        }
        if (!values.isSet(SchemaFile.PATH) && values.flag(REGISTER)) {
            namesIn(new Type.RecordOf(input.fields()))
                    .filter(name -> !name.matches("\\w+"))
                    .findFirst()
                    .ifPresent(name -> fault.accept(
                            SchemaFile.PATH,
                            "No schema can be derived for " + name
                                    + ", since a schema's names have only A to Z, digits and _. Rename the field"));
        }
    }

    private static Stream<String> namesIn(Type type) {
        if (type instanceof Type.RecordOf record) {
            return record.fields().stream()
                    .flatMap(field -> Stream.concat(Stream.of(field.name()), namesIn(field.type())));
        }
        return type instanceof Type.ListOf list ? namesIn(list.item()) : Stream.empty();
    }

    private static void checkSchema(Values values, BiConsumer<Property, String> fault) {
        if (!values.isSet(REGISTRY) && !values.isSet(SchemaFile.PATH)) {
            fault.accept(SchemaFile.PATH, "This format needs a schema file or a schema registry");
        }
        if (values.isSet(REGISTRY) && !values.text(REGISTRY).matches("(?is)(https?://|\\$\\{secret:)[^,\\s]+")) {
            fault.accept(REGISTRY, "A registry has one URL, which starts with http or https");
        }
        if (values.isSet(USER) != values.isSet(PASSWORD)) {
            fault.accept(values.isSet(USER) ? PASSWORD : USER, "The registry's login needs a user and a password");
        }
    }

    @Override
    public String readingCode(Values values, Code code) {
        List<String> calls = schemaCalls(values, code);
        values.rows(FieldSelection.SOURCES)
                .forEach(row -> calls.add("from(%s, %s)"
                        .formatted(JavaText.literal(row.text(FieldReading.FIELD)), code.text(row, FieldReading.FROM))));
        return ConnectorCode.chain(create(fields(values).fields(), code.text(values, SchemaFile.MESSAGE), code), calls);
    }

    @Override
    public String writingCode(Schema input, Values values, Code code) {
        List<String> calls = schemaCalls(values, code);
        if (!values.flag(REGISTER)) {
            calls.add("neverRegistering()");
        }
        return ConnectorCode.chain(create(input.fields(), code.text(values, SchemaFile.MESSAGE), code), calls);
    }

    /** A {@code SchemaFormat} with no fields, from which they can be proposed. */
    String serviceCode(Values values, Code code) {
        return ConnectorCode.chain(
                create(List.of(), code.text(values, SchemaFile.MESSAGE), code), schemaCalls(values, code));
    }

    /** A {@code Format} that reads a message's key as a value of this type, by the key's own schema in the registry. */
    String keyCode(Type type, Values values, Code code) {
        List<Field> fields = type instanceof Type.RecordOf record ? record.fields() : List.of(Field.of("value", type));
        String empty = JavaText.literal("");
        return ConnectorCode.chain(create(fields, empty, code), List.of(registryCall(values, empty, code)));
    }

    private String create(List<Field> fields, String message, Code code) {
        return FormatTypes.of(builtIn, this == PROTOBUF ? List.of(message) : List.of(), fields, code);
    }

    private static List<String> schemaCalls(Values values, Code code) {
        List<String> calls = new ArrayList<>();
        if (values.isSet(SchemaFile.PATH)) {
            calls.add("schemaFile(" + code.inputFile(values, SchemaFile.PATH) + ")");
        }
        if (values.isSet(REGISTRY)) {
            String subject = values.isSet(SUBJECT) || !values.isSet(KafkaConnector.TOPIC)
                    ? code.text(values, SUBJECT)
                    : code.text(values, KafkaConnector.TOPIC) + " + \"-value\"";
            calls.add(registryCall(values, subject, code));
        }
        return calls;
    }

    private static String registryCall(Values values, String subject, Code code) {
        String registry = code.create("schema.SchemaRegistry", code.text(values, REGISTRY));
        if (values.isSet(USER)) {
            registry += ".login(%s, %s)".formatted(code.text(values, USER), code.text(values, PASSWORD));
        }
        if (values.isSet(AUTHORITY)) {
            registry += ".trusting(" + code.inputFile(values, AUTHORITY) + ")";
        }
        return "registry(" + registry + ", " + subject + ")";
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return this == AVRO ? CoreLibraries.AVRO : CoreLibraries.PROTOBUF;
    }
}
