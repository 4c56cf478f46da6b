package dev.isobar.components.schema;

import static dev.isobar.components.testing.Messages.fields;
import static dev.isobar.components.testing.Messages.file;
import static dev.isobar.components.testing.Messages.hex;
import static dev.isobar.components.testing.Messages.read;
import static dev.isobar.components.testing.Messages.written;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.components.avro.AvroFormat;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.protobuf.ProtobufFormat;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Programs;
import dev.isobar.components.testing.RegistryServer;
import dev.isobar.components.testing.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaRegistryTest {
    private static final String ORDER = """
            {"type": "record", "name": "Order", "fields": [{"name": "id", "type": "long"}]}""";

    @AutoClose
    private final RegistryServer server = new RegistryServer().requiring("key", Given.PASSWORD);

    private final SchemaRegistry registry = new SchemaRegistry(server.url()).login("key", Given.SECRET);

    @TempDir
    Path folder;

    SchemaRegistryTest() throws IOException {}

    private SchemaFormat avro(String fields) {
        return AvroFormat.of(fields(fields)).registry(registry, "orders-value");
    }

    @Test
    void aSchemaIsFetchedOnceWithWhatItRefersTo() throws Exception {
        server.register("shop/order", "AVRO", ORDER);
        server.register("orders-value", "AVRO", """
                {"type": "record", "name": "Paid", "fields": [{"name": "order", "type": "Order"}]}""", new RegistryServer.Reference("Order", "shop/order", 1));
        Format.Decoder decoder = avro("order_id: long").decoder(Given.SECRETS);

        assertThat(decoder.decode(hex("00 00000002 0e"))).containsExactly(7L);
        assertThat(decoder.decode(hex("00 00000002 10"))).containsExactly(8L);
        assertThat(server.requests())
                .containsExactly("GET /schemas/ids/2", "GET /subjects/shop%2Forder/versions/1?deleted=true");
    }

    @ParameterizedTest
    @CsvSource({
        "500, 50001, has failed",
        "404, 0, Check its URL",
        "403, 40301, Check the user",
        "429, 429, has failed",
        "302, 0, Check its URL"
    })
    void aRegistryThatFailsIsAnOutageAndNoFaultOfTheRecord(int status, int code, String words) throws Exception {
        server.register("orders-value", "AVRO", ORDER);
        Format.Decoder decoder = avro("id: long").decoder(Given.SECRETS);
        Format.Encoder encoder = avro("id: long").neverRegistering().encoder(Given.SECRETS);
        server.fail(status, code, "No");

        assertThatThrownBy(() -> decoder.decode(hex("00 00000001 0e")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(words);
        assertThatThrownBy(() -> encoder.encode(Given.row("id", 7L))).isInstanceOf(IOException.class);
        server.recover();
        assertThat(decoder.decode(hex("00 00000001 0e"))).containsExactly(7L);
        assertThat(encoder.encode(Given.row("id", 7L))).isEqualTo(hex("00 00000001 0e"));
    }

    @Test
    void aWrongLoginAndAClosedPortAreOutages() throws Exception {
        Format stranger = AvroFormat.of().registry(new SchemaRegistry(server.url()).login("other", Given.SECRET), "s");
        assertThatThrownBy(() -> read(stranger, hex("00 00000001")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("HTTP 401");
        assertThatThrownBy(() -> written(stranger))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("HTTP 401");
        server.close();
        assertThatThrownBy(() -> read(avro("id: long"), hex("00 00000001")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("cannot be reached");
    }

    @ParameterizedTest
    @CsvSource({
        "0e, it does not start with a zero byte",
        "00 00000009 0e, the registry has no schema 9",
        "00 00000001 0e, 'schema 1 is json in the registry, and the format is avro'"
    })
    void aMessageWithNoSchemaToReadItIsRejected(String message, String reason) {
        server.register("orders-value", "JSON", "{}");
        assertThatThrownBy(() -> read(avro("id: long"), hex(message)))
                .isInstanceOf(BadValueException.class)
                .hasMessageStartingWith(reason);
    }

    @Test
    void aSchemaThatCannotBeUsedIsFetchedOnceAndAnUnknownOneAgain() throws Exception {
        server.register("other-value", "JSON", "{}");
        Format.Decoder decoder = avro("id: long").decoder(Given.SECRETS);
        for (String message : List.of("00 00000001 0e", "00 00000001 10", "00 00000002 0e")) {
            assertThatThrownBy(() -> decoder.decode(hex(message))).isInstanceOf(BadValueException.class);
        }
        server.register("orders-value", "AVRO", ORDER);

        assertThat(decoder.decode(hex("00 00000002 0e"))).containsExactly(7L);
        assertThat(server.requests()).containsExactly("GET /schemas/ids/1", "GET /schemas/ids/2", "GET /schemas/ids/2");
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyOnceItIsNamed() throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Programs.run(
                folder,
                List.of(
                        keytool,
                        "-genkeypair",
                        "-keystore",
                        "keys.p12",
                        "-storepass",
                        "changeit",
                        "-alias",
                        "a",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=registry",
                        "-ext",
                        "san=ip:127.0.0.1"));
        KeyStore keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), "changeit".toCharArray());
        InputFile pem = file(
                folder,
                "ca.pem",
                "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                        .formatted(Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("a").getEncoded())));
        KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(keys, "changeit".toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(identity.getKeyManagers(), null, null);
        HttpsServer secure = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        secure.createContext("/", exchange -> WebServer.answer(exchange, 204));
        secure.start();
        try {
            String url = "https://127.0.0.1:" + secure.getAddress().getPort();
            assertThat(new SchemaRegistry(url)
                            .trusting(pem)
                            .send("/", null, Given.SECRETS)
                            .status())
                    .isEqualTo(204);
            assertThatThrownBy(() -> new SchemaRegistry(url).send("/", null, Given.SECRETS))
                    .hasMessageContaining("certification path");
        } finally {
            secure.stop(0);
        }
    }

    @Test
    void aSinkRegistersOnlyASchemaThatFitsAndIsNotThereYet() throws Exception {
        InputFile schema = file(folder, "order.avsc", ORDER);
        assertThatThrownBy(() -> written(avro("id: long").schemaFile(schema).neverRegistering(), 1L))
                .hasMessageContaining("does not have this schema under the subject orders-value");
        assertThatThrownBy(() -> written(avro("id: date").schemaFile(schema), LocalDate.EPOCH))
                .hasMessage("The fields do not fit order.avsc: id: it is date here, and long in the schema");
        assertThat(server.versions("orders-value")).isEmpty();

        assertThat(written(avro("id: long").schemaFile(schema), 1L)).isEqualTo(hex("00 00000001 02"));
        assertThat(written(avro("id: long").schemaFile(schema), 2L)).isEqualTo(hex("00 00000001 04"));
        assertThat(server.versions("orders-value")).containsExactly(ORDER);
        assertThat(server.requests()).containsOnlyOnce("POST /subjects/orders-value/versions");
    }

    @Test
    void aSchemaFileGivesOldMessagesItsDefaultsAndAliasesAndNeverItsUnits() throws Exception {
        server.register("orders-value", "AVRO", """
                {"type": "record", "name": "Order", "fields": [
                  {"name": "nr", "type": "long"},
                  {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}}]}""");
        InputFile newer = file(folder, "order.avsc", """
                {"type": "record", "name": "Order", "fields": [
                  {"name": "id", "type": "long", "aliases": ["nr"]},
                  {"name": "at", "type": {"type": "long", "logicalType": "timestamp-micros"}},
                  {"name": "currency", "type": "string", "default": "EUR"}]}""");

        assertThat(read(avro("id: long, at: timestamp, currency: string").schemaFile(newer), hex("00 00000001 0e 02")))
                .containsExactly(7L, Instant.ofEpochMilli(1), "EUR");
    }

    @Test
    void aDerivedProtobufFieldKeepsItsNumberAndNoNumberIsUsedAgain() throws Exception {
        Function<String, Format> format =
                fields -> ProtobufFormat.of("", fields(fields)).registry(registry, "p");

        assertThat(written(format.apply("a: long, b: long"), 1L, 2L)).isEqualTo(hex("00 00000001 00 0801 1002"));
        assertThat(written(format.apply("c: long, b: long"), 3L, 2L)).isEqualTo(hex("00 00000002 00 1002 1803"));
        assertThat(written(format.apply("b: long"), 2L)).isEqualTo(hex("00 00000003 00 1002"));
        assertThat(written(format.apply("b: long"), 2L)).isEqualTo(hex("00 00000003 00 1002"));
        assertThat(written(format.apply("d: long, b: long"), 4L, 2L)).isEqualTo(hex("00 00000004 00 1002 2004"));
    }
}
