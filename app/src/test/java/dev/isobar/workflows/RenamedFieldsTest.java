package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.compiler.generate.ServiceSource;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.format.Message;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.FileDirectory;
import dev.isobar.components.sql.SqlDirectory;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.text.Extract;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.catalog.connectors.SourceFormats;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.SchemaFile;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.FieldRenames;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.LibraryReader;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the generated code of cards before and after a rename. Each field is optional, so one that is lost is null. */
class RenamedFieldsTest {
    private static final String JSON = "{\"sku\":\"a\",\"qty\":7,\"items\":[{\"price\":3}]}";
    private static final Schema BEFORE =
            Schema.of(Field.of("qty", "long?"), Field.of("items", "list<record<price: long?>>?"));
    private static final String INPUT =
            "{type: file-source, properties: {path: in.jsonl, fields: [{name: sku, type: string}, {name: raw, type: bytes}]}}";

    /** What each type needs beside its fields and its format. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("file-source", "path: in.FORMAT"),
            Map.entry("file-lookup", "path: in.FORMAT, key: [{field: sku}]"),
            Map.entry("sql-lookup", "database: shop.mv.db, table: stock, key: [{field: sku}]"),
            Map.entry("redis-lookup", "key: '{sku}'"),
            Map.entry("redis-stream", "stream: s, group: g"),
            Map.entry("kafka-source", "topic: t, group: g"),
            Map.entry("http-source", "token: '${secret:t}'"),
            Map.entry("web-feed", "url: 'off'"),
            Map.entry("log-tail", "path: app.log"),
            Map.entry("parse-json", "field: raw"),
            Map.entry("extract", "field: sku, pattern: '(\\d+) (.*)'"),
            Map.entry("mqtt.source", "topic: t, client-id: c"));

    @TempDir
    Path folder;

    private Catalog catalog;

    @BeforeEach
    void writeTheSameRecordEverywhere() throws Exception {
        Path mqtt = Path.of("../libraries/mqtt/src/main/resources/META-INF/isobar/mqtt.yaml");
        catalog = Catalog.with(LibraryReader.read(mqtt, "mqtt", Files.readString(mqtt), name -> true), List.of());
        Files.writeString(folder.resolve("in.json"), JSON);
        Files.writeString(folder.resolve("in.auto"), JSON);
        Files.writeString(folder.resolve("in.csv"), "items,sku,qty\n\"[{\"\"price\"\":3}]\",a,7\n");
        String avro = """
        {"type": "record", "name": "Stock", "fields": [
          {"name": "sku", "type": "string", "default": "a"}, {"name": "qty", "type": ["null", "long"]},
          {"name": "items", "type": ["null", {"type": "array", "items":
            {"type": "record", "name": "Item", "fields": [{"name": "price", "type": ["null", "long"]}]}}]}]}""";
        Files.writeString(folder.resolve("schema.avro"), avro);
        Files.writeString(
                folder.resolve("schema.proto"),
                "syntax = \"proto3\"; message Stock { optional int64 qty = 1; repeated Item items = 2; message Item { optional int64 price = 1; } }");
        org.apache.avro.Schema schema = new org.apache.avro.Schema.Parser().parse(avro);
        try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
            file.create(schema, folder.resolve("in.avro").toFile());
            file.append(
                    new GenericDatumReader<>(schema)
                            .read(
                                    null,
                                    DecoderFactory.get()
                                            .jsonDecoder(
                                                    schema,
                                                    "{\"sku\":\"a\",\"qty\":{\"long\":7},\"items\":{\"array\":[{\"price\":{\"long\":3}}]}}")));
        }
        sql("create table stock (sku varchar, qty bigint, items varchar)");
        sql("insert into stock values ('a', 7, '[{\"price\":3}]')");
    }

    private List<String> sql(String statement) throws Exception {
        return Postgres.query("jdbc:h2:" + folder.resolve("shop"), "", "", statement);
    }

    @Test
    void everyTypeAndFormatReadsTheSameValuesUnderNewNames() throws Exception {
        List<ComponentType> readers = catalog.types().stream()
                .filter(type -> type.properties().stream().anyMatch(property -> property.kind() == Kind.FIELDS))
                .toList();
        assertThat(readers)
                .extracting(type -> type.about().id())
                .containsExactlyInAnyOrderElementsOf(SETTINGS.keySet());
        Map<String, Boolean> renamesMember = new LinkedHashMap<>();
        List<CheckedTopology> drawings = new ArrayList<>();
        for (ComponentType type : readers) {
            Property list = type.properties().stream()
                    .filter(property -> property.kind() == Kind.FIELDS)
                    .findFirst()
                    .orElseThrow();
            for (String format : formatsOf(type)) {
                Topology before = Edits.correctProperty("card", list, new Value.Fields(BEFORE))
                        .apply(drawing(type, format));
                Topology after = Edits.setProperty("card", list, fields("amount", "items", "price"))
                        .then(Edits.setProperty("card", list, fields("amount", "lines", "price")))
                        .apply(before);
                Value member = fields("amount", "lines", "cost");
                boolean allowed = FieldRenames.obstacle(check(after), card(check(after)), list, member)
                        .isEmpty();
                renamesMember.put(type.about().id() + " " + format, allowed);
                Collections.addAll(
                        drawings,
                        check(before),
                        check(allowed ? Edits.setProperty("card", list, member).apply(after) : after));
            }
        }
        Iterator<Object> made = make(drawings).iterator();

        renamesMember.forEach((name, allowed) -> assertThatCode(() -> {
                    List<Object> before = readersIn(made.next());
                    List<Object> after = readersIn(made.next());
                    assertThat(before).isNotEmpty().hasSameSizeAs(after);
                    for (int i = 0; i < before.size(); i++) {
                        assertThat(read(before.get(i), before.get(i))).isEqualTo(record("price"));
                        assertThat(read(after.get(i), before.get(i))).isEqualTo(record(allowed ? "cost" : "price"));
                    }
                })
                .as(name)
                .doesNotThrowAnyException());
        assertThat(renamesMember.keySet().stream().filter(name -> !renamesMember.get(name)))
                .isNotEmpty()
                .allMatch(name -> name.matches("extract |(?!file).* csv"));
    }

    @Test
    void aLookupKeepsItsKeyColumnAndASinkItsColumns() throws Exception {
        sql("create table sales (sku varchar primary key, raw varbinary)");
        Edit rename = Edits.setProperty(
                "in",
                FileSourceType.FIELDS,
                new Value.Fields(Schema.of(Field.of("article", Type.STRING), Field.of("raw", Type.BYTES))));
        List<Object> made = make(
                List.of(
                        check(
                                rename.apply(
                                        parse(
                                                "{type: sql-lookup, inputs: [{from: in}], properties: {database: shop.mv.db, table: stock, key: [{field: sku}], fields: [{name: qty, type: long}]}}"))),
                        check(
                                rename.apply(
                                        parse(
                                                "{type: sql-sink, inputs: [{from: in}], properties: {database: shop.mv.db, table: sales, key: [sku]}}")))));
        Row row = new Row(List.of("article", "raw"), List.of("a", Bytes.of(new byte[] {1})));

        assertThat(apply((Step) made.get(0), row)).endsWith(7L);
        Sink sink = (Sink) made.get(1);
        try (Sink.Writer writer = sink.open(Task.alone("run"))) {
            assertThat(writer.write(List.of(row))).isEmpty();
            assertThat(writer.write(List.of(row))).isEmpty();
        }
        assertThat(sink.upsertKey()).contains(List.of("article"));
        assertThat(sql("select sku from sales")).containsExactly("a");
    }

    private static Value fields(String qty, String items, String price) {
        return new Value.Fields(
                Schema.of(Field.of(qty, "long?"), Field.of(items, "list<record<" + price + ": long?>>?")));
    }

    private static List<Object> record(String member) {
        return List.of(7L, List.of(new Row(List.of(member), List.of(3L))));
    }

    /** With text or posts, the format fixes the names. */
    private static List<String> formatsOf(ComponentType type) {
        return type.properties().stream()
                .filter(property -> property.key().equals("format"))
                .findFirst()
                .map(Property::choices)
                .orElse(List.of(""))
                .stream()
                .filter(format -> !format.matches("text|posts"))
                .toList();
    }

    private Topology drawing(ComponentType type, String format) throws IOException {
        String settings = SETTINGS.get(type.about().id()).replace("FORMAT", format)
                + (format.isEmpty() ? "" : ", format: " + format);
        if (format.matches("avro|protobuf") && type.properties().contains(SchemaFile.PATH)) {
            settings += ", schema: schema." + format.replace("buf", "");
        }
        return parse("{type: %s, %s properties: {%s}}"
                .formatted(
                        type.about().id(),
                        type.about().role() == ComponentType.Role.SOURCE ? "" : "inputs: [{from: in}],",
                        settings));
    }

    private Topology parse(String card) throws IOException {
        return LibraryCards.typed(
                TopologyFile.parse(folder.resolve("t"), "isobar: 1\ncomponents:\n  in: " + INPUT + "\n  card: " + card)
                        .topology(),
                catalog);
    }

    private CheckedTopology check(Topology topology) {
        CheckedTopology checked = Checker.check(topology, Bindings.defaults(folder));
        assertThat(checked.problems()).filteredOn(Problem::isError).isEmpty();
        return checked;
    }

    private static CheckedComponent card(CheckedTopology checked) {
        return checked.component("card").orElseThrow();
    }

    /** Compiles the cards' code in one go. Of a library's card it makes the format, since only a worker makes the class. */
    private List<Object> make(List<CheckedTopology> drawings) throws Exception {
        Set<String> imports = new TreeSet<>();
        StringBuilder classes = new StringBuilder();
        for (int i = 0; i < drawings.size(); i++) {
            CheckedComponent card = card(drawings.get(i));
            String source = ServiceSource.of(
                    drawings.get(i),
                    new ExternalService() {
                        @Override
                        public List<Property> connection() {
                            return List.of();
                        }

                        @Override
                        public String client(Values values, Code code) {
                            return card.type().origin() == CodeOrigin.LIBRARY
                                    ? SourceFormats.ANY.code(values, code)
                                    : card.type().code(card.input().orElseThrow(), values, code);
                        }
                    },
                    card.values());
            String[] parts = source.split("public final class " + ServiceSource.CLASS_NAME, 2);
            imports.addAll(parts[0].lines().toList());
            classes.append("public static final class Card").append(i).append(parts[1]);
        }
        Javac.compile(
                "Cards",
                String.join("\n", imports) + "public class Cards {" + classes + "}",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(Path::of)
                        .toList(),
                folder);
        List<Object> made = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            for (int i = 0; i < drawings.size(); i++) {
                made.add(loader.loadClass("Cards$Card" + i).getMethod("service").invoke(null));
            }
        }
        return made;
    }

    /** The card itself if it can run here, and otherwise the parts that turn its service's messages into values. */
    private static List<Object> readersIn(Object made) throws IllegalAccessException {
        List<Object> parts = new ArrayList<>();
        for (java.lang.reflect.Field part : made.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(part.getModifiers())
                    && part.trySetAccessible()
                    && part.get(made) != null
                    && part.get(made).getClass().getName().startsWith("dev.isobar.components.")) {
                parts.add(part.get(made));
            }
        }
        if (made instanceof Format
                || made instanceof WantedFields
                || made instanceof FileSource
                || made instanceof Extract
                || parts.stream().anyMatch(part -> part instanceof FileDirectory || part instanceof SqlDirectory)) {
            return List.of(made);
        }
        List<Object> readers = new ArrayList<>();
        for (Object part : parts) {
            readers.addAll(readersIn(part));
        }
        return readers.stream().anyMatch(Format.class::isInstance)
                ? readers.stream().filter(Format.class::isInstance).toList()
                : readers;
    }

    /** A message is written by the format as it was before the rename. */
    private static List<?> read(Object reader, Object before) throws Exception {
        if (reader instanceof Format format) {
            return format.decoder(Secrets.NONE)
                    .decode(((Format) before).encoder(Secrets.NONE).encode(new Row(BEFORE.names(), record("price"))));
        }
        if (reader instanceof WantedFields wanted) {
            return wanted.in(Message.ofJson(JSON));
        }
        if (reader instanceof FileSource file) {
            try (Source.Records records = file.readOnce()) {
                return ((Source.Good) records.next().orElseThrow()).values();
            }
        }
        List<Object> values = apply(
                (Step) reader,
                new Row(List.of("sku", "raw"), List.of(reader instanceof Extract ? "7 [{\"price\":3}]" : "a", "")));
        return values.subList(values.size() - 2, values.size());
    }

    private static List<Object> apply(Step step, Row row) throws Exception {
        List<Object> emitted = new ArrayList<>();
        step.open(Task.alone("run"));
        try {
            step.apply(row, (stream, values) -> emitted.addAll(values));
        } finally {
            step.close();
        }
        return emitted;
    }

    @Test
    @Tag("long")
    void aPreviewGivesTheSameRevenueAfterParsesOptionalFieldIsRenamed() throws Exception {
        Files.writeString(
                ConnectionsFile.in(folder),
                "isobar: 1\nconnections: {shop: {type: sql, properties: {database: shop.mv.db}}}");
        Files.writeString(folder.resolve("orders.csv"), "sku,raw\na,\"{\"\"country\"\":\"\"DE\"\"}\"\n");
        Topology before = TopologyFile.read(Files.writeString(folder.resolve("t.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: orders.csv, fields: [{name: sku, type: string}, {name: raw, type: string}]}}
                  parse: {type: parse-json, inputs: [{from: in}], properties: {field: raw, fields: [{name: country, type: string, optional: true}]}}
                  stock: {type: sql-lookup, inputs: [{from: parse}], properties: {connection: shop, table: stock, key: [{field: sku}], fields: [{name: qty, type: long}]}}
                  sold: {type: filter, inputs: [{from: stock}], properties: {condition: 'country != null'}}
                  revenue: {type: aggregate, inputs: [{from: sold}], properties: {key: [country], figures: [{name: sum, function: sum, of: qty}]}}
                  table: {type: sql-sink, inputs: [{from: revenue}], properties: {connection: shop, table: revenue}}
                """))
                .topology();
        Topology after = Edits.setProperty(
                        "parse", FieldSelection.FIELDS, new Value.Fields(Schema.of(Field.of("market", "string?"))))
                .apply(before);

        Preview preview = new Previews(new DrawingBuilder(), new ProjectSecrets(new MemoryKeychain(), name -> null))
                .run(after, Bindings.defaults(folder), Map.of());

        assertThat(preview.on("revenue", "default").orElseThrow())
                .extracting(row -> row.text("market") + " " + row.text("sum"))
                .containsExactly("DE 7");
    }
}
