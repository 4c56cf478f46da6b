package dev.isobar.cluster.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** JSON as it is stored: in zlib's format, whose checksum shows damage. */
final class CompressedJson {
    private static final ObjectMapper JSON = new ObjectMapper();

    private CompressedJson() {}

    static byte[] pack(JsonNode value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(JSON.writeValueAsBytes(value));
        }
        return bytes.toByteArray();
    }

    static JsonNode unpack(byte[] packed) throws IOException {
        try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return JSON.readTree(in.readAllBytes());
        }
    }
}
