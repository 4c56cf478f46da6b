package dev.isobar.components.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A schema registry on loopback, with the part of Confluent's REST API that clients need. It keeps each schema as it was
 * given, so it ignores {@code format=serialized} as older registries do, and it checks no compatibility.
 */
public final class RegistryServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    public record Reference(String name, String subject, int version) {}

    private record Answer(int status, JsonNode body) {}

    /** A schema's id is its index plus 1. */
    private final List<ObjectNode> schemas = new ArrayList<>();

    private final Map<String, List<Integer>> subjects = new HashMap<>();
    private final List<String> requests = new ArrayList<>();
    private final WebServer server = new WebServer(this::handle);
    private String authorization;
    private Answer failure;

    public RegistryServer() throws IOException {}

    public String url() {
        return server.url();
    }

    public synchronized RegistryServer requiring(String user, String password) {
        authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        return this;
    }

    /** Answers every request so, until {@link #recover}. */
    public synchronized void fail(int status, int errorCode, String message) {
        failure = error(status, errorCode, message);
    }

    public synchronized void recover() {
        failure = null;
    }

    /** Each as its method and its path. */
    public synchronized List<String> requests() {
        return List.copyOf(requests);
    }

    /** The texts of a subject's versions. */
    public synchronized List<String> versions(String subject) {
        return subjects.getOrDefault(subject, List.of()).stream()
                .map(id -> schemas.get(id - 1).get("schema").asText())
                .toList();
    }

    /** Returns the schema's id. The type is AVRO, PROTOBUF or JSON. */
    public synchronized int register(String subject, String type, String text, Reference... references) {
        return register(subject, schema(type, text, JSON.valueToTree(references)));
    }

    private int register(String subject, ObjectNode schema) {
        if (!schemas.contains(schema)) {
            schemas.add(schema);
        }
        int id = schemas.indexOf(schema) + 1;
        List<Integer> versions = subjects.computeIfAbsent(subject, name -> new ArrayList<>());
        if (!versions.contains(id)) {
            versions.add(id);
        }
        return id;
    }

    /** The registry leaves out the type where it is Avro, and the references where there are none. */
    private static ObjectNode schema(String type, String text, JsonNode references) {
        ObjectNode schema = JSON.createObjectNode().put("schema", text);
        if (!type.equals("AVRO")) {
            schema.put("schemaType", type);
        }
        if (!references.isEmpty()) {
            schema.set("references", references);
        }
        return schema;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange, exchange.getRequestBody().readAllBytes());
            byte[] body = JSON.writeValueAsBytes(answer.body());
            exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
            // Without this, each answer on a kept connection waits for a delayed acknowledgement.
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(answer.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private synchronized Answer answer(HttpExchange exchange, byte[] body) throws IOException {
        requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
        if (failure != null) {
            return failure;
        }
        if (authorization != null
                && !authorization.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            return error(401, 401, "Unauthorized");
        }
        String path = exchange.getRequestURI().getRawPath();
        Matcher byId = Pattern.compile("/schemas/ids/(-?\\d+)").matcher(path);
        Matcher bySubject = Pattern.compile("/subjects/([^/]+)(/versions(?:/(\\d+|latest))?)?")
                .matcher(path);
        boolean posted = exchange.getRequestMethod().equals("POST");
        if (byId.matches()) {
            int id = Integer.parseInt(byId.group(1));
            return id < 1 || id > schemas.size()
                    ? error(404, 40403, "Schema " + id + " not found")
                    : new Answer(200, schemas.get(id - 1));
        } else if (!bySubject.matches() || posted == (bySubject.group(3) != null)) {
            return error(404, 404, "HTTP 404 Not Found");
        }
        String subject = URLDecoder.decode(bySubject.group(1), UTF_8);
        List<Integer> versions = subjects.getOrDefault(subject, List.of());
        if (!posted) {
            String version = bySubject.group(3);
            return version(subject, version.equals("latest") ? versions.size() : Integer.parseInt(version), 40402);
        }
        JsonNode given = JSON.readTree(body);
        ObjectNode schema = schema(
                given.path("schemaType").asText("AVRO"), given.path("schema").asText(), given.path("references"));
        return bySubject.group(2) == null
                ? version(subject, versions.indexOf(schemas.indexOf(schema) + 1) + 1, 40403)
                : new Answer(200, JSON.createObjectNode().put("id", register(subject, schema)));
    }

    private Answer version(String subject, int version, int codeIfMissing) {
        List<Integer> versions = subjects.get(subject);
        if (versions == null) {
            return error(404, 40401, "Subject '" + subject + "' not found.");
        } else if (version < 1 || version > versions.size()) {
            return error(404, codeIfMissing, "Not found");
        }
        int id = versions.get(version - 1);
        return new Answer(
                200,
                schemas.get(id - 1)
                        .deepCopy()
                        .put("subject", subject)
                        .put("version", version)
                        .put("id", id));
    }

    private static Answer error(int status, int code, String message) {
        return new Answer(
                status, JSON.createObjectNode().put("error_code", code).put("message", message));
    }

    @Override
    public void close() {
        server.close();
    }
}
