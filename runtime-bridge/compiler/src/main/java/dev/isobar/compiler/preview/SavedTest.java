package dev.isobar.compiler.preview;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An input of a topology with the outputs that it must give, as kept in {@code tests/TOPOLOGY/NAME.json}.
 *
 * @param inputs by source
 */
public record SavedTest(Map<String, List<PreviewTuple>> inputs, List<Output> outputs) {
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 32 << 20;
    private static final int DIFFERENCES_SHOWN = 5;
    private static final Pattern TIME = Pattern.compile("\"(\\d{4}-\\d\\d-\\d\\d(T[-+:.\\dZ]+)?)\"");

    /** What must reach a sink or, with a stream, what a component must emit there. Fields that no tuple lists are not compared. */
    public record Output(String component, Optional<String> stream, List<PreviewTuple> tuples) {
        private Optional<List<PreviewTuple>> in(Preview preview, CheckedTopology topology) {
            return stream.isPresent()
                    ? preview.on(component, stream.get())
                    : topology.component(component).flatMap(preview::into);
        }

        private String place() {
            return stream.map(name -> "the stream " + name + " of " + component).orElse("the input of " + component);
        }
    }

    /** Where a topology's tests are. */
    public static Path folderOf(Path topologyFile) {
        return topologyFile.resolveSibling("tests").resolve(TopologyFile.nameOf(topologyFile));
    }

    /** What each source emitted in a preview. */
    public static Map<String, List<PreviewTuple>> inputsOf(Preview preview, CheckedTopology topology) {
        Map<String, List<PreviewTuple>> inputs = new TreeMap<>();
        topology.components().values().stream()
                .filter(card -> card.role() == Role.SOURCE || preview.given().contains(card.id()))
                .forEach(card -> preview.on(card.id(), ComponentType.DEFAULT_STREAM)
                        .ifPresent(tuples -> inputs.put(card.id(), tuples)));
        return inputs;
    }

    /**
     * Builds a test from two previews of these inputs. Leaves out fields that differ between them or hold the current
     * time.
     */
    public static SavedTest of(
            Map<String, List<PreviewTuple>> inputs,
            Preview first,
            Preview second,
            CheckedTopology topology,
            Instant now) {
        Set<String> given = inputs.values().stream()
                .flatMap(List::stream)
                .flatMap(tuple -> tuple.values().values().stream())
                .flatMap(SavedTest::timesIn)
                .collect(Collectors.toSet());
        List<Output> outputs = new ArrayList<>();
        for (Output end : ends(topology)) {
            List<PreviewTuple> tuples = end.in(first, topology).orElse(List.of());
            List<PreviewTuple> again = end.in(second, topology).orElse(List.of());
            Set<String> steady = fieldsIn(tuples).stream()
                    .filter(field -> column(tuples, field).equals(column(again, field)))
                    .filter(field -> tuples.stream()
                            .flatMap(tuple -> timesIn(tuple.values().getOrDefault(field, "")))
                            .noneMatch(time -> !given.contains(time) && isNear(now, time)))
                    .collect(Collectors.toSet());
            if (!tuples.isEmpty() || !end.stream().equals(Optional.of(ComponentType.ERRORS_STREAM))) {
                outputs.add(new Output(end.component(), end.stream(), keeping(tuples, steady)));
            }
        }
        return new SavedTest(inputs, outputs);
    }

    /** The inputs of sinks, and the streams that lead nowhere. */
    private static List<Output> ends(CheckedTopology topology) {
        Set<Preview.ComponentStream> wired = topology.topology().wires().stream()
                .map(wire -> new Preview.ComponentStream(wire.from(), wire.stream()))
                .collect(Collectors.toSet());
        return topology.components().values().stream()
                .flatMap(card -> card.component().streams().isEmpty()
                        ? Stream.of(new Output(card.id(), Optional.empty(), List.of()))
                        : card.component().streams().stream()
                                .filter(stream -> !wired.contains(new Preview.ComponentStream(card.id(), stream)))
                                .map(stream -> new Output(card.id(), Optional.of(stream), List.of())))
                .toList();
    }

    /** The timestamps and dates in a value, also inside its lists and records. */
    private static Stream<String> timesIn(String json) {
        return TIME.matcher(json).results().map(time -> time.group(1));
    }

    private static boolean isNear(Instant now, String text) {
        try {
            Instant time = Instant.parse(text.contains("T") ? text : text + "T12:00:00Z");
            return Duration.between(now, time).abs().toDays() < 2;
        } catch (DateTimeException notATime) {
            return false;
        }
    }

    private static List<PreviewTuple> keeping(List<PreviewTuple> tuples, Set<String> fields) {
        return tuples.stream().map(tuple -> tuple.keeping(fields::contains)).toList();
    }

    private static List<String> column(List<PreviewTuple> tuples, String field) {
        return tuples.stream()
                .map(tuple -> tuple.values().getOrDefault(field, ""))
                .sorted()
                .toList();
    }

    private static Set<String> fieldsIn(List<PreviewTuple> tuples) {
        return tuples.stream()
                .flatMap(tuple -> tuple.values().keySet().stream())
                .collect(Collectors.toSet());
    }

    /** Why this test cannot run on the topology, if it cannot. A test never reads a real source. */
    public Optional<String> misfit(CheckedTopology topology) {
        Set<String> sources = topology.components().values().stream()
                .filter(card -> card.role() == Role.SOURCE)
                .map(CheckedComponent::id)
                .collect(Collectors.toCollection(TreeSet::new));
        return inputs.keySet().containsAll(sources)
                        && topology.components().keySet().containsAll(inputs.keySet())
                ? Optional.empty()
                : Optional.of("It has inputs for " + inputs.keySet() + ", and the topology's sources are " + sources);
    }

    /**
     * A sentence for each way in which a preview of the inputs differs from the expected outputs. The order of tuples
     * is not compared.
     */
    public List<String> differences(Preview preview, CheckedTopology topology) {
        List<Output> expected = new ArrayList<>(outputs);
        ends(topology).stream()
                .filter(end -> end.stream().equals(Optional.of(ComponentType.ERRORS_STREAM))
                        && outputs.stream().noneMatch(output -> output.place().equals(end.place())))
                .forEach(expected::add);
        List<String> differences = new ArrayList<>();
        for (Output output : expected) {
            Optional<List<PreviewTuple>> found = output.in(preview, topology);
            if (found.isEmpty()) {
                differences.add(
                        "Nothing ran for " + output.place() + ": it is gone, or it or what feeds it has a problem");
                continue;
            }
            List<PreviewTuple> actual =
                    output.tuples().isEmpty() ? found.get() : keeping(found.get(), fieldsIn(output.tuples()));
            describe(surplus(output.tuples(), actual), "Missing from " + output.place(), differences);
            describe(surplus(actual, output.tuples()), "Not expected in " + output.place(), differences);
        }
        return differences;
    }

    private static List<PreviewTuple> surplus(List<PreviewTuple> these, List<PreviewTuple> those) {
        Map<Object, Long> left =
                those.stream().collect(Collectors.groupingBy(PreviewTuple::comparable, Collectors.counting()));
        return these.stream()
                .filter(tuple -> left.merge(tuple.comparable(), -1L, Long::sum) < 0)
                .toList();
    }

    private static void describe(List<PreviewTuple> tuples, String lead, List<String> differences) {
        tuples.stream().limit(DIFFERENCES_SHOWN).forEach(tuple -> differences.add(lead + ": " + tuple));
        if (tuples.size() > DIFFERENCES_SHOWN) {
            differences.add(lead + ": " + (tuples.size() - DIFFERENCES_SHOWN) + " more");
        }
    }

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
    public String text() {
        return "{\n  \"isobar\": " + VERSION + ",\n  \"inputs\": {"
                + inputs.entrySet().stream()
                        .map(input -> "\n    " + PreviewTuple.quote(input.getKey()) + ": " + list(input.getValue()))
                        .collect(joining(","))
                + "\n  },\n  \"outputs\": ["
                + outputs.stream()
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
