package dev.isobar.compiler.preview;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;

/** Reads a JSON tree whose numbers keep their spelling. Jackson's own would round a decimal, or drop its trailing zeros. */
final class VerbatimNumbers extends JsonDeserializer<JsonNode> {
    @Override
    public JsonNode deserialize(JsonParser json, DeserializationContext context) throws IOException {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = context.getNodeFactory().objectNode();
                for (String name; (name = json.nextFieldName()) != null; ) {
                    json.nextToken();
                    object.set(name, deserialize(json, context));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = context.getNodeFactory().arrayNode();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    array.add(deserialize(json, context));
                }
                yield array;
            }
            case VALUE_NUMBER_FLOAT -> context.getNodeFactory().rawValueNode(new RawValue(json.getText()));
            default -> JsonNodeDeserializer.getDeserializer(JsonNode.class).deserialize(json, context);
        };
    }
}
