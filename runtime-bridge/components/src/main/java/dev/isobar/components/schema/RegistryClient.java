package dev.isobar.components.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.isobar.api.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The calls to a registry, for schemas of one language. Only the registry's own error codes mean that something is not
 * there. Any other answer, such as a proxy's 404, is a failure.
 */
final class RegistryClient {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int SUBJECT_NOT_FOUND = 40401;
    private static final int SCHEMA_NOT_FOUND = 40403;
    private static final int MAX_REFERENCES = 200;

    record Registered(int id, SchemaDocument schema) {}

    private final SchemaRegistry registry;
    private final SchemaLanguage language;
    private final Secrets secrets;

    RegistryClient(SchemaRegistry registry, SchemaLanguage language, Secrets secrets) {
        this.registry = registry;
        this.language = language;
        this.secrets = secrets;
    }

    Optional<SchemaDocument> withId(int id) throws IOException {
        Optional<RegistryAnswer> answer = call("/schemas/ids/" + id + "?" + form(), null);
        return answer.isEmpty()
                ? Optional.empty()
                : Optional.of(document("schema " + id, answer.get(), new HashMap<>()));
    }

    Optional<Registered> latest(String subject) throws IOException {
        Optional<RegistryAnswer> answer = call(path(subject) + "/versions/latest?" + form(), null);
        return answer.isEmpty()
                ? Optional.empty()
                : Optional.of(new Registered(answer.get().id, document(subject, answer.get(), new HashMap<>())));
    }

    /** The latest version as it was written, without what it refers to. */
    Optional<String> latestText(String subject) throws IOException {
        return call(path(subject) + "/versions/latest", null)
                .filter(answer -> answer.schemaType.equals(language.name()))
                .map(answer -> answer.schema);
    }

    /** A registry that does not know this parameter answers with text, which is read too. */
    private String form() {
        return language == SchemaLanguage.PROTOBUF ? "format=serialized" : "";
    }

    /** @param fetched the references so far, by name. One that is still being fetched is empty */
    private SchemaDocument document(String name, RegistryAnswer answer, Map<String, Optional<SchemaDocument>> fetched)
            throws IOException {
        if (!answer.schemaType.equals(language.name())) {
            throw new SchemaException("%s is %s in the registry, and the format is %s"
                    .formatted(name, answer.schemaType.toLowerCase(Locale.ROOT), language.format()));
        }
        List<SchemaDocument> references = new ArrayList<>();
        for (RegistryAnswer reference : answer.references) {
            if (fetched.putIfAbsent(reference.name, Optional.empty()) == null) {
                if (fetched.size() > MAX_REFERENCES) {
                    throw new SchemaException(name + " needs more than " + MAX_REFERENCES + " other schemas");
                }
                fetched.put(reference.name, Optional.of(document(reference.name, referredTo(reference), fetched)));
            }
            references.add(requireNonNull(fetched.get(reference.name))
                    .orElseThrow(() -> new SchemaException(reference.name + " refers to itself")));
        }
        return new SchemaDocument(name, answer.schema, references);
    }

    /** A version that has been deleted still serves the schemas that refer to it. */
    private RegistryAnswer referredTo(RegistryAnswer reference) throws IOException {
        return call(path(reference.subject) + "/versions/" + reference.version + "?deleted=true&" + form(), null)
                .orElseThrow(() -> new IOException(
                        registry + " has no subject " + reference.subject + ", though a schema refers to it"));
    }

    /**
     * The schema's id under this subject. It is looked up first, which needs no right to write. Each schema that it refers
     * to has its own name as its subject, as with Confluent's serializers.
     */
    int idOf(String subject, SchemaDocument schema, boolean mayRegister) throws IOException {
        Map<String, Integer> versions = new HashMap<>();
        int id = 0;
        for (SchemaDocument part : schema.withReferences()) {
            String under = part.name().equals(schema.name()) ? subject : part.name();
            RegistryAnswer found = lookUp(under, request(part, versions), mayRegister);
            versions.put(part.name(), found.version);
            id = found.id;
        }
        return id;
    }

    private RegistryAnswer lookUp(String subject, byte[] request, boolean mayRegister) throws IOException {
        Optional<RegistryAnswer> found = call(path(subject), request);
        if (found.isEmpty() && mayRegister) {
            // Older registries answer this with the id alone, and a reference needs the version.
            call(path(subject) + "/versions", request);
            found = call(path(subject), request);
        }
        return found.orElseThrow(() -> new IOException(registry + " does not have this schema under the subject "
                + subject + (mayRegister ? " yet" : ". Register it there, or let the sink register it")));
    }

    private byte[] request(SchemaDocument schema, Map<String, Integer> versions) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(body)) {
            json.writeStartObject();
            json.writeStringField("schemaType", language.name());
            json.writeStringField("schema", schema.text());
            json.writeArrayFieldStart("references");
            for (SchemaDocument reference : schema.references()) {
                json.writeStartObject();
                json.writeStringField("name", reference.name());
                json.writeStringField("subject", reference.name());
                json.writeNumberField("version", requireNonNull(versions.get(reference.name())));
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        return body.toByteArray();
    }

    private static String path(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }

    /** Empty if the registry says that it has no such subject or schema. */
    private Optional<RegistryAnswer> call(String path, byte @Nullable [] request) throws IOException {
        SchemaRegistry.Response response = registry.send(path.replaceFirst("[?&]$", ""), request, secrets);
        RegistryAnswer answer = RegistryAnswer.of(response.body());
        if (response.status() == 200 && (answer.id != 0 || !answer.schema.isEmpty())) {
            return Optional.of(answer);
        }
        if (answer.errorCode == SUBJECT_NOT_FOUND || answer.errorCode == SCHEMA_NOT_FOUND) {
            return Optional.empty();
        }
        String fault = switch (response.status()) {
            case 401, 403 -> "refuses the request. Check the user, the password and their rights";
            case 409 -> "finds the schema incompatible with the subject's earlier versions";
            case 422 -> "refuses the schema";
            default -> answer.errorCode == 0 ? "does not answer as a registry would. Check its URL" : "has failed";
        };
        throw new IOException("%s %s (HTTP %s%s)"
                .formatted(registry, fault, response.status(), answer.message.isEmpty() ? "" : ": " + answer.message));
    }
}
