package dev.isobar.components.protobuf;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Messages.fields;
import static dev.isobar.components.testing.Messages.file;
import static dev.isobar.components.testing.Messages.hex;
import static dev.isobar.components.testing.Messages.read;
import static dev.isobar.components.testing.Messages.spelled;
import static dev.isobar.components.testing.Messages.written;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Api;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Method;
import com.google.protobuf.Syntax;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Secrets;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.schema.SchemaFormat;
import dev.isobar.components.schema.SchemaRegistry;
import dev.isobar.components.testing.RegistryServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufFormatTest {
    private static final String ORDER = """
            syntax = "proto3";
            package shop;
            import "confluent/meta.proto";
            import "google/protobuf/duration.proto";
            import "google/protobuf/timestamp.proto";
            import "google/protobuf/wrappers.proto";
            import "google/type/date.proto";
            import "google/type/decimal.proto";
            option java_package = "com.example";
            message Item { string sku = 1; }
            message Order {
              enum State { NEW = 0; PAID = 1; }
              uint64 id = 1 [(confluent.field_meta) = {params: [{key: "a", value: "b"}]}];
              State state = 2;
              optional sint32 floor = 3;
              google.protobuf.Timestamp at = 4;
              google.type.Date day = 5;
              google.type.Decimal total = 6;
              google.protobuf.Duration wait = 7;
              google.protobuf.StringValue note = 8;
              map<string, int32> tags = 9;
              repeated Item items = 10;
              oneof payment { string card = 11; bool cash = 12; }
              uint32 count = 13;
            }
            """;

    private static final String ORDER_BYTES = "08ffffffffffffffffff01 1001 1801 2204 0801 1002 2a07 08e80f 1002 181d"
            + " 3206 0a04 312e3530 3a08 0801 1080cab5ee01 4200 4a05 0a0161 1003 5203 0a0162 6000 68ffffffff0f";

    @TempDir
    Path folder;

    private SchemaFormat format(String schema, String fields) throws IOException {
        return ProtobufFormat.of("", fields(fields)).schemaFile(file(folder, "order.proto", schema));
    }

    private SchemaFormat proto3(String members, String fields) throws IOException {
        return format(
                "syntax = \"proto3\"; import \"google/protobuf/struct.proto\"; message M { " + members + " }", fields);
    }

    @Test
    void theProposedFieldsReadAndWriteEveryKindOfField() throws Exception {
        String proposed = spelled(format(ORDER, "id: long").findColumns(List.of(), Secrets.NONE));
        assertThat(proposed)
                .isEqualTo("id: decimal, state: string, floor: long?, at: timestamp?, day: date?, total: decimal?,"
                        + " wait: decimal?, note: string?, tags: list<record<key: string, value: long>>,"
                        + " items: list<record<sku: string>>, card: string?, cash: boolean?, count: long");
        Format format = format(ORDER, proposed);
        Object[] values = {
            new BigDecimal("18446744073709551615"),
            "PAID",
            -1L,
            Instant.ofEpochSecond(1, 2),
            LocalDate.of(2024, 2, 29),
            new BigDecimal("1.50"),
            new BigDecimal("1.5"),
            "",
            List.of(row("key value", "a", 3L)),
            List.of(row("sku", "b")),
            null,
            false,
            4_294_967_295L
        };

        assertThat(read(format, hex(ORDER_BYTES))).containsExactly(values);
        assertThat(written(format, values)).isEqualTo(hex(ORDER_BYTES));
        assertThat(read(format, new byte[0]))
                .containsExactly(
                        BigDecimal.ZERO,
                        "NEW",
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        List.of(),
                        List.of(),
                        null,
                        null,
                        0L);
    }

    @Test
    void aDescriptorSetReadsAndWritesWhatGooglesGeneratedClassesDo() throws Exception {
        Set<FileDescriptorProto> files = new LinkedHashSet<>();
        addWithImports(Api.getDescriptor().getFile(), files);
        Path set = Files.write(
                folder.resolve("api.desc"),
                FileDescriptorSet.newBuilder().addAllFile(files).build().toByteArray());
        Format format = ProtobufFormat.of(
                        "Api", fields("name: string, methods: list<record<name: string>>, syntax: string"))
                .schemaFile(InputFile.onDisk(set.toString()));
        Api api = Api.newBuilder()
                .setName("shop")
                .addMethods(Method.newBuilder().setName("pay"))
                .setSyntax(Syntax.SYNTAX_PROTO3)
                .build();
        Object[] values = {"shop", List.of(row("name", "pay")), "SYNTAX_PROTO3"};

        assertThat(read(format, api.toByteArray())).containsExactly(values);
        assertThat(Api.parseFrom(written(format, values))).isEqualTo(api);
    }

    private static void addWithImports(FileDescriptor file, Set<FileDescriptorProto> files) {
        file.getDependencies().forEach(imported -> addWithImports(imported, files));
        files.add(file.toProto());
    }

    @Test
    void aRegisteredMessageSaysWhichOfItsFilesTypesItHas() throws Exception {
        try (RegistryServer server = new RegistryServer()) {
            server.register("who", "PROTOBUF", "syntax = \"proto3\"; package people; message Who { string name = 1; }");
            server.register("s", "PROTOBUF", """
                    syntax = "proto3";
                    import "people/who.proto";
                    message First { int32 n = 1; }
                    message Second { map<string, string> m = 1; message A {} message B { int32 n = 2; people.Who who = 3; } }
                    """, new RegistryServer.Reference("people/who.proto", "who", 1));
            SchemaRegistry registry = new SchemaRegistry(server.url());
            Field[] fields = fields("n: long, who: record<name: string>?");
            SchemaFormat any = ProtobufFormat.of("", fields).registry(registry, "s");
            Format named = ProtobufFormat.of("Second.B", fields)
                    .registry(registry, "s")
                    .neverRegistering();
            byte[] first = hex("00 00000002 00 0807");
            byte[] nested = hex("00 00000002 040202 1008 1a03 0a0161");

            assertThat(read(any, first)).containsExactly(7L, null);
            assertThat(read(any, nested)).containsExactly(8L, row("name", "a"));
            assertThat(spelled(any.findColumns(List.of(nested), Secrets.NONE)))
                    .isEqualTo("n: long, who: record<name: string>?");
            assertThat(written(named, 8L, row("name", "a"))).isEqualTo(nested);
            assertThatThrownBy(() -> read(named, first)).hasMessage("it is a First, and not a Second.B");
            assertThatThrownBy(() -> read(any, hex("00 00000002 0212")))
                    .isInstanceOf(BadValueException.class)
                    .hasMessageEndingWith("the index 9");
            assertThat(server.requests()).contains("GET /schemas/ids/2?format=serialized");
        }
    }

    @Test
    void aDescriptorSetIsRegisteredWithItsImportsAndReadBackAsDescriptors() throws Exception {
        FileDescriptorSet set = FileDescriptorSet.newBuilder()
                .addFile(fileWith(
                        "parts/time.proto", "Time", "google/protobuf/timestamp.proto", ".google.protobuf.Timestamp"))
                .addFile(fileWith("event.proto", "Event", "parts/time.proto", "Time"))
                .build();
        InputFile file = InputFile.onDisk(
                Files.write(folder.resolve("event.pb"), set.toByteArray()).toString());
        try (RegistryServer server = new RegistryServer()) {
            SchemaRegistry registry = new SchemaRegistry(server.url());
            byte[] message = written(
                    ProtobufFormat.of("", fields("v: record<v: timestamp>"))
                            .schemaFile(file)
                            .registry(registry, "s"),
                    row("v", Instant.ofEpochSecond(5)));

            assertThat(message).isEqualTo(hex("00 00000002 00 0a04 0a02 0805"));
            assertThat(server.versions("parts/time.proto")).hasSize(1);
            assertThat(read(ProtobufFormat.of("", fields("v_v: timestamp")).registry(registry, "s"), message))
                    .containsExactly(Instant.ofEpochSecond(5));
        }
    }

    private static FileDescriptorProto fileWith(String path, String message, String imported, String type) {
        return FileDescriptorProto.newBuilder()
                .setName(path)
                .setSyntax("proto3")
                .addDependency(imported)
                .addMessageType(DescriptorProto.newBuilder()
                        .setName(message)
                        .addField(FieldDescriptorProto.newBuilder()
                                .setName("v")
                                .setNumber(1)
                                .setTypeName(type)))
                .build();
    }

    @Test
    void aStructIsJson() throws Exception {
        String members = "google.protobuf.Struct v = 1;";
        byte[] message = written(
                proto3(members, "v: record<a: list<long?>, b: string>"), row("a b", Arrays.asList(1L, null), "x"));
        assertThat(read(proto3(members, "v: string, v_b: string"), message))
                .containsExactly("{\"a\":[1.0,null],\"b\":\"x\"}", "x");
    }

    @Test
    void aValueThatWouldComeBackAsAnotherIsRefused() {
        assertThatThrownBy(() -> written(proto3("int32 v = 1;", "v: long?"), (Object) null))
                .hasMessageStartingWith("v: there is no value");
        assertThatThrownBy(() -> written(proto3("uint32 v = 1;", "v: long"), -1L))
                .hasMessage("v: -1 is out of range for the schema's uint32");
        assertThatThrownBy(() -> written(proto3("uint64 v = 1;", "v: long"), -1L))
                .hasMessage("v: -1 does not fit the schema's uint64");
        assertThatThrownBy(() -> written(proto3("oneof o { int32 a = 1; int32 b = 2; }", "a: long?, b: long?"), 1L, 2L))
                .hasMessageStartingWith("b: a has a value too");
    }

    @Test
    void aValueThatCannotBeReadRejectsOnlyWhereItIsWanted() throws Exception {
        byte[] yearless = hex("2a04 1002 181d 1009");
        assertThat(read(format(ORDER, "state: string"), yearless)).containsExactly("9");
        assertThatThrownBy(() -> read(format(ORDER, "day: date?"), yearless))
                .hasMessage("day: it is a date without a year");
        assertThatThrownBy(() -> read(proto3("int32 v = 1;", "v: long"), hex("0a0161")))
                .hasMessageEndingWith("the schema does not allow");
        Format proto2 = format(
                "message M { optional string s = 1; optional int32 n = 2 [default = 5]; }", "s: string?, n: long");
        assertThat(read(proto2, new byte[0])).containsExactly(null, 5L);
        assertThatThrownBy(() -> read(proto2, hex("0a01ff")))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining("UTF-8");
    }

    @Test
    void aFieldInsideAnUnreadableMemberIsNotTakenForMissing() throws Exception {
        Format format = proto3("message User { int32 id = 1; } User user = 1;", "user_id: long?");

        assertThat(read(format, hex("0a02 0807"))).containsExactly(7L);
        assertThatThrownBy(() -> read(format, hex("0807")))
                .hasMessage("user_id: the message has a value for it that the schema does not allow");
    }

    @Test
    void hostileLengthsAndNestingAreRejected() throws Exception {
        Format chain = proto3("M v = 1; bytes b = 2;", "v: string?");
        assertThatThrownBy(() -> read(chain, hex("12 ffffffff07"))).isInstanceOf(BadValueException.class);
        assertThatThrownBy(() -> read(chain, hex("1b".repeat(100_000))))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining("nesting");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "message A {} message B {} | Set \"Message\" to one of: A, B",
                "import \"other.proto\"; message A {} | it imports other.proto, which it does not hold. Use a descriptor set",
                "edition = \"2023\"; message A {} | it uses editions",
                "message A { optional Thing t = 1; } | unable to resolve Thing",
                "message A { | Syntax error in order.proto:1"
            })
    void aFaultInTheSchemaIsNamed(String schema, String words) {
        assertThatThrownBy(() -> format(schema, "a: long").decoder(Secrets.NONE))
                .hasMessageStartingWith("order.proto: ")
                .hasMessageContaining(words);
    }
}
