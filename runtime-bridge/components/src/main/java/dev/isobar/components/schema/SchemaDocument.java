package dev.isobar.components.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A schema as a registry holds it.
 *
 * @param name what other schemas refer to it by: an import's path, or the name of an Avro type
 * @param text for Protobuf, either .proto text or a file descriptor in Base64
 * @param references the schemas that it refers to directly
 */
public record SchemaDocument(String name, String text, List<SchemaDocument> references) {
    public static SchemaDocument of(String name, String text) {
        return new SchemaDocument(name, text, List.of());
    }

    /** This schema and all that it needs, each once and after those that it refers to. */
    public List<SchemaDocument> withReferences() {
        Map<String, SchemaDocument> all = new LinkedHashMap<>();
        addTo(all);
        return List.copyOf(all.values());
    }

    private void addTo(Map<String, SchemaDocument> all) {
        if (!all.containsKey(name)) {
            references.forEach(reference -> reference.addTo(all));
            all.put(name, this);
        }
    }
}
