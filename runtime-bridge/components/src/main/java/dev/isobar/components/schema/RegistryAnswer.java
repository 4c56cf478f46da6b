package dev.isobar.components.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One JSON object from a registry: a schema, a reference to one, or an error. What the object lacks is empty or 0. */
final class RegistryAnswer {
    private static final JsonFactory JSON = new JsonFactory();

    int id;
    int version;
    String name = "";
    String subject = "";
    String schema = "";

    /** A registry leaves the type out where it is Avro. */
    String schemaType = SchemaLanguage.AVRO.name();

    final List<RegistryAnswer> references = new ArrayList<>();
    int errorCode;
    String message = "";

    /** Has nothing if the body is no JSON object, as when a proxy answers with a page of its own. */
    static RegistryAnswer of(String body) throws IOException {
        try (JsonParser json = JSON.createParser(body)) {
            return json.nextToken() == JsonToken.START_OBJECT ? read(json) : new RegistryAnswer();
        } catch (JsonProcessingException notJson) {
            return new RegistryAnswer();
        }
    }

    private static RegistryAnswer read(JsonParser json) throws IOException {
        RegistryAnswer answer = new RegistryAnswer();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            switch (key) {
                case "id" -> answer.id = json.getValueAsInt();
                case "version" -> answer.version = json.getValueAsInt();
                case "name" -> answer.name = json.getValueAsString("");
                case "subject" -> answer.subject = json.getValueAsString("");
                case "schema" -> answer.schema = json.getValueAsString("");
                case "schemaType" -> answer.schemaType = json.getValueAsString(answer.schemaType);
                case "error_code" -> answer.errorCode = json.getValueAsInt();
                case "message" -> answer.message = json.getValueAsString("");
                case "references" -> {
                    while (json.currentToken() != JsonToken.VALUE_NULL && json.nextToken() == JsonToken.START_OBJECT) {
                        answer.references.add(read(json));
                    }
                }
                default -> {}
            }
            json.skipChildren();
        }
        return answer;
    }
}
