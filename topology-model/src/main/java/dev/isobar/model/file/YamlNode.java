package dev.isobar.model.file;

import dev.isobar.model.catalog.LibraryType;
import dev.isobar.model.check.NearestName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One node of a topology file, read as the shape that the format expects there. Every scalar is text, so {@code no}
 * and {@code 010} stay what they are.
 *
 * @param line where its key stands, if it has one
 */
record YamlNode(Path file, Node node, int line) {
    private static final int MAX_DEPTH = 20;
    private static final int LONGEST_LIST = 12;

    static YamlNode parse(Path file, String text) throws FormatException {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(TopologyFile.MAX_BYTES)
                .setBufferSize(text.length() + 1)
                .build();
        try {
            refuseCostlyShapes(file, new Parse(settings).parseString(text));
            return new YamlNode(
                    file,
                    new Compose(settings)
                            .composeString(text)
                            .orElseThrow(() -> new FormatException(file, 1, "The file is empty")),
                    1);
        } catch (MarkedYamlEngineException e) {
            throw FormatException.notYaml(file, text, lineOf(e.getProblemMark()), e.getProblem());
        } catch (YamlEngineException e) {
            throw new FormatException(file, 1, "This is not valid YAML: " + e.getMessage());
        }
    }

    private static void refuseCostlyShapes(Path file, Iterable<Event> events) throws FormatException {
        int depth = 0;
        for (Event event : events) {
            switch (event.getEventId()) {
                case MappingStart, SequenceStart -> depth++;
                case MappingEnd, SequenceEnd -> depth--;
                case Alias ->
                    throw new FormatException(
                            file,
                            lineOf(event.getStartMark()),
                            "YAML aliases are not supported. Write the value out, or use a parameter");
                default -> {}
            }
            if (depth > MAX_DEPTH) {
                throw new FormatException(
                        file, lineOf(event.getStartMark()), "This is nested more than " + MAX_DEPTH + " levels deep");
            }
        }
    }

    static int lineOf(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(1);
    }

    FormatException fault(String reason) {
        return new FormatException(file, line, reason);
    }

    String text() throws FormatException {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw fault("Expected one value here, not a list or a mapping. Put text that has [, { or a colon in quotes");
    }

    String text(int maxLength) throws FormatException {
        if (text().length() > maxLength) {
            throw fault("This can have at most " + maxLength + " characters");
        }
        return text();
    }

    boolean flag() throws FormatException {
        return oneOf("flag", List.of(true, false), String::valueOf);
    }

    int number(int min, int max) throws FormatException {
        String text = text();
        if (text.matches("-?\\d{1,9}") && Integer.parseInt(text) >= min && Integer.parseInt(text) <= max) {
            return Integer.parseInt(text);
        }
        throw fault("Expected a whole number from " + min + " to " + max + ", not \"" + text + "\"");
    }

    /** The option whose spelling this is, in any letter case. */
    <T> T oneOf(String what, List<T> options, Function<T, String> spelling) throws FormatException {
        String text = text();
        return options.stream()
                .filter(option -> spelling.apply(option).equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                        () -> unknown(what, text, options.stream().map(spelling).toList()));
    }

    /** The items of a list. Anything else that is not blank counts as a list of one. */
    List<YamlNode> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new YamlNode(file, item, lineOf(item.getStartMark())))
                    .toList();
        }
        return isBlank() ? List.of() : List.of(this);
    }

    List<String> texts() throws FormatException {
        List<String> texts = new ArrayList<>();
        for (YamlNode item : items()) {
            texts.add(item.text());
        }
        return texts;
    }

    /** A mapping whose keys the user chooses, in the order written. */
    Map<String, YamlNode> entries() throws FormatException {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                YamlNode key = new YamlNode(
                        file, entry.getKeyNode(), lineOf(entry.getKeyNode().getStartMark()));
                YamlNode earlier = entries.put(key.text(), new YamlNode(file, entry.getValueNode(), key.line));
                if (earlier != null) {
                    throw key.fault("\"" + key.text() + "\" is already on line " + earlier.line);
                }
            }
        } else if (!isBlank()) {
            throw fault("Expected lines of the form \"key: value\" here");
        }
        return entries;
    }

    /** As {@link #entries}, where each key names something in a library. */
    Set<Map.Entry<String, YamlNode>> namedEntries(int most) throws FormatException {
        Map<String, YamlNode> entries = entries();
        if (entries.size() > most) {
            throw fault("This can have at most " + most + " entries");
        }
        for (Map.Entry<String, YamlNode> entry : entries.entrySet()) {
            if (!entry.getKey().matches(LibraryType.WORD)) {
                throw entry.getValue().fault("A key needs up to 30 small letters, digits and -, with a letter first");
            }
        }
        return entries.entrySet();
    }

    /** A mapping that has no keys but these. */
    Section section(List<String> keys) throws FormatException {
        Map<String, YamlNode> entries = entries();
        for (Map.Entry<String, YamlNode> entry : entries.entrySet()) {
            if (!keys.contains(entry.getKey())) {
                throw entry.getValue().unknown("key", entry.getKey(), keys);
            }
        }
        return new Section(this, entries);
    }

    private boolean isBlank() {
        return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
    }

    private FormatException unknown(String what, String text, List<String> known) {
        return fault("Unknown " + what + " \"" + text + "\". "
                + NearestName.to(text, known)
                        .filter(meant -> known.size() > LONGEST_LIST)
                        .map(meant -> "Did you mean " + meant + "?")
                        .orElse("Expected one of " + String.join(", ", known)));
    }

    @FunctionalInterface
    interface Reading<T> {
        T from(YamlNode yaml) throws FormatException;
    }

    record Section(YamlNode whole, Map<String, YamlNode> entries) {
        YamlNode required(String key) throws FormatException {
            return Optional.ofNullable(entries.get(key))
                    .orElseThrow(() -> whole.fault("\"" + key + "\" is missing here"));
        }

        <T> T optional(String key, Reading<T> reading, T fallback) throws FormatException {
            YamlNode value = entries.get(key);
            return value == null ? fallback : reading.from(value);
        }
    }
}
