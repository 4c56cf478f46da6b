package dev.isobar.compiler.preview;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.compiler.preview.SavedTest.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads and writes the JSON of a {@link SavedTest}. */
public final class SavedTestFile {
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 32 << 20;

    private SavedTestFile() {}

    /** A failure's message starts with the file. */
    public static SavedTest read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException(file + ": a test can have at most " + (MAX_BYTES >> 20) + " MB");
        }
        JsonNode root;
        try {
            root = PreviewTuple.JSON.readTree(file.toFile());
        } catch (JsonProcessingException e) {
            throw new IOException(
                    file + ":" + (e.getLocation() == null ? 1 : e.getLocation().getLineNr()) + ": "
                            + e.getOriginalMessage(),
                    e);
        }
        if (root.path("isobar").asInt() != VERSION
                || !root.path("inputs").isObject()
                || !root.path("outputs").isArray()) {
            throw new IOException(file + ": a test needs \"isobar\": " + VERSION
                    + ", \"inputs\" and \"outputs\". A newer format needs a newer Isobar");
        }
        Map<String, List<PreviewTuple>> inputs = new TreeMap<>();
        for (Map.Entry<String, JsonNode> input : root.get("inputs").properties()) {
            inputs.put(input.getKey(), tuples(file, input.getKey(), input.getValue()));
        }
        List<Output> outputs = new ArrayList<>();
        for (JsonNode output : root.get("outputs")) {
            String component = output.path("component").asText();
            outputs.add(new Output(
                    component,
                    Optional.ofNullable(output.path("stream").textValue()),
                    tuples(file, component, output.path("tuples"))));
        }
        return new SavedTest(inputs, outputs);
    }

    private static List<PreviewTuple> tuples(Path file, String component, JsonNode list) throws IOException {
        if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isObject)) {
            throw new IOException(file + ": the tuples of \"" + component + "\" must be a list of objects");
        }
        return list.valueStream().map(PreviewTuple::of).toList();
    }

    /** One tuple to a line, so that a change is a small diff. */
    public static String text(SavedTest test) {
        return "{\n  \"isobar\": " + VERSION + ",\n  \"inputs\": {"
                + test.inputs().entrySet().stream()
                        .map(input -> "\n    " + PreviewTuple.quote(input.getKey()) + ": " + list(input.getValue()))
                        .collect(joining(","))
                + "\n  },\n  \"outputs\": ["
                + test.outputs().stream()
                        .map(output -> "\n    {\"component\": " + PreviewTuple.quote(output.component())
                                + output.stream()
                                        .map(stream -> ", \"stream\": " + PreviewTuple.quote(stream))
                                        .orElse("")
                                + ", \"tuples\": " + list(output.tuples()) + "}")
                        .collect(joining(","))
                + "\n  ]\n}\n";
    }

    private static String list(List<PreviewTuple> tuples) {
        return tuples.isEmpty()
                ? "[]"
                : tuples.stream().map(tuple -> "\n      " + tuple).collect(joining(",", "[", "\n    ]"));
    }
}
