package dev.isobar.components.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files that a schema may import without giving them. Registries know them too, so no reference names them. */
final class StandardImports {
    /** Of Google's common types and Confluent's, only what reading and writing needs. */
    private static final Map<String, String> DEFINITIONS = Map.of(
            "google/type/date.proto",
            "package google.type; message Date { int32 year = 1; int32 month = 2; int32 day = 3; }",
            "google/type/decimal.proto",
            "package google.type; message Decimal { string value = 1; }",
            "google/type/latlng.proto",
            "package google.type; message LatLng { double latitude = 1; double longitude = 2; }",
            "google/type/money.proto",
            "package google.type; message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }",
            "google/type/timeofday.proto",
            """
            package google.type;
            message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }
            """,
            "confluent/type/decimal.proto",
            "package confluent.type; message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }",
            "confluent/meta.proto",
            """
            package confluent;
            import "google/protobuf/descriptor.proto";
            message Meta { string doc = 1; map<string, string> params = 2; repeated string tags = 3; }
            extend google.protobuf.FileOptions { Meta file_meta = 1088; }
            extend google.protobuf.MessageOptions { Meta message_meta = 1088; }
            extend google.protobuf.FieldOptions { Meta field_meta = 1088; }
            extend google.protobuf.EnumOptions { Meta enum_meta = 1088; }
            extend google.protobuf.EnumValueOptions { Meta enum_value_meta = 1088; }
            """);

    /** The libraries' jars hold these as text. */
    private static final Pattern IN_JARS = Pattern.compile("google/protobuf/\\w+\\.proto|wire/extensions\\.proto");

    private StandardImports() {}

    static Optional<String> text(String path) {
        if (!IN_JARS.matcher(path).matches()) {
            return Optional.ofNullable(DEFINITIONS.get(path)).map(definition -> "syntax = \"proto3\"; " + definition);
        }
        try (InputStream in = StandardImports.class.getResourceAsStream("/" + path)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
