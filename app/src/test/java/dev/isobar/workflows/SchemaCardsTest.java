package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.testing.Given;
import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.catalog.connectors.SinkFormats;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.build.Connections;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cards whose format is Avro or Protobuf, as the designer checks them and proposes their fields. */
class SchemaCardsTest {
    private static final String FEED =
            "in: {type: kafka-source, properties: {topic: t, group: g, fields: [{name: id, type: long}, {name: raw, type: bytes}]}}";

    private final DrawingBuilder builder = new DrawingBuilder();
    private final Connections connections =
            new Connections(builder.code(), new ProjectSecrets(new MemoryKeychain(), name -> Given.PASSWORD));

    @TempDir
    Path project;

    private CheckedTopology card(String type, String properties) throws IOException {
        Files.writeString(project.resolve("o.avsc"), """
                {"type": "record", "name": "O", "fields": [{"name": "id", "type": "long"}]}""");
        Files.writeString(project.resolve("o.proto"), "syntax = \"proto3\"; message O { repeated string tags = 1; }");
        String inputs = type.endsWith("source") ? "" : "inputs: [{from: in}], ";
        Path file = Files.writeString(
                project.resolve("t.topology.yaml"),
                "isobar: 1\ncomponents:\n  %s\n  it: {type: %s, %sproperties: {%s}}"
                        .formatted(FEED, type, inputs, properties));
        return builder.verify(TopologyFile.read(file).topology(), Bindings.defaults(project), WorkerLocation.HERE);
    }

    private static List<String> errors(CheckedTopology checked) {
        return checked.problems().stream()
                .filter(Problem::isError)
                .map(Problem::sentence)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            kafka-sink   | topic: t, format: avro                                                   | needs a schema file or a schema registry
            kafka-sink   | topic: t, format: avro, schema: o.avsc                                   | raw: the schema has no such field
            kafka-sink   | topic: t, format: protobuf, schema: o.avsc                               | it is not a descriptor set
            kafka-sink   | topic: t, format: avro, registry: 'http://u:p@localhost'                 | spells out a password
            kafka-sink   | topic: t, login: GSSAPI, keytab: /etc/k.keytab                           | needs the principal
            kafka-sink   | topic: t, login: GSSAPI, user: u, keytab: k.keytab                       | whole path on the workers
            kafka-sink   | topic: t, login: GSSAPI, password: '${secret:p}'                         | and no password
            kafka-sink   | topic: t, format: avro, registry: 'http://localhost', registry-user: u   | needs a user and a password
            kafka-sink   | topic: t, timestamp: id                                                  | It needs a timestamp
            webhook      | url: 'http://localhost', format: avro, registry: 'http://localhost'      | is not set
            kafka-source | topic: t, group: h, format: text, start: time, start-time: '2024-03-31'  | has its zone
            kafka-source | topic: t, group: h, format: text, start: offset, start-offset: '0:1,0:2' | Write one offset
            kafka-source | topic: t, group: h, format: text, metadata: [{field: text}]              | listed twice
            kafka-source | topic: t, group: h, format: text, metadata: [{field: k, type: lon}]      | is not a type
            kafka-source | topic: t, group: h, format: text, metadata: [{field: k, from: key-by-schema}] | needs the format avro or protobuf
            parse-json   | field: raw, format: avro, registry: 'http://localhost', fields: [{name: n, type: long}] | cannot wait for a service
            """)
    void aMistakeIsAProblemWhileDrawing(String type, String properties, String message) throws IOException {
        assertThat(errors(card(type, properties))).singleElement().asString().contains(message);
    }

    @Test
    void aSchemaNeedNotHaveTheFieldThatIsTheKey() throws IOException {
        assertThat(errors(card("kafka-sink", "topic: t, format: avro, schema: o.avsc, key: raw")))
                .isEmpty();
    }

    @Test
    void aSinkThatNamesATextFieldAndNoFormatWritesText() throws IOException {
        Values values = card("kafka-sink", "topic: t, text: id")
                .component("it")
                .orElseThrow()
                .values();
        assertThat(SinkFormats.ANY.chosen(values).id()).isEqualTo("text");
    }

    @Test
    void aRegistryOnAnotherMachineIsATargetToAskAbout() throws IOException {
        CheckedComponent sink = card("kafka-sink", "topic: t, format: avro, registry: 'https://registry.example.com'")
                .component("it")
                .orElseThrow();
        assertThat(sink.type().remoteTarget(sink.values())).contains("https://registry.example.com");
    }

    @Test
    void fieldsAreProposedFromASchemaFileWithNoService() throws Exception {
        assertThat(proposed(card("kafka-source", "format: protobuf, schema: o.proto")))
                .isEqualTo("tags: list<string>");
        assertThat(proposed(card("http-source", "format: avro, schema: o.avsc")))
                .isEqualTo("id: long");
    }

    @Test
    void aFileLookupTakesAvroToo() throws IOException {
        assertThat(errors(card(
                        "file-lookup",
                        "path: o.avsc, format: avro, key: [{field: id}], fields: [{name: n, type: long}]")))
                .singleElement()
                .asString()
                .endsWith("o.avsc is not an Avro container file");
    }

    @Test
    void anAvroFileIsRecognisedAndItsFieldsAreProposed() throws Exception {
        org.apache.avro.Schema schema =
                SchemaBuilder.record("R").fields().optionalLong("n").endRecord();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, project.resolve("part-0").toFile());
            writer.append(new GenericRecordBuilder(schema).set("n", 1L).build());
        }
        assertThat(connections.propose(card("file-source", "path: part-0"), "it", FileSourceType.FIELDS))
                .containsEntry(RecordFile.FORMAT, new Value.Text("avro"))
                .containsEntry(FileSourceType.FIELDS, new Value.Fields(Schema.of(Field.of("n", "long?"))));
        assertThat(errors(card("file-source", "path: part-0, format: avro, fields: [{name: n, type: long}]")))
                .isEmpty();
        assertThat(errors(card("file-source", "path: part-0, fields: [{name: n, type: long}]")))
                .singleElement()
                .asString()
                .contains("Set the format to avro");
    }

    private String proposed(CheckedTopology checked) throws Exception {
        return ((Value.Fields) connections
                        .propose(checked, "it", FieldSelection.FIELDS)
                        .get(FieldSelection.FIELDS))
                .schema()
                .toString();
    }
}
