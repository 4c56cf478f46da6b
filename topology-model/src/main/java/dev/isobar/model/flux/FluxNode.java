package dev.isobar.model.flux;

import dev.isobar.model.check.NearestName;
import dev.isobar.model.file.FormatException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A node of a Flux file, with aliases and merges written out, and placeholders as they were. */
sealed interface FluxNode {
    FluxLine line();

    enum Style {
        /** YAML decides whether it is a number, a flag, null or text. */
        PLAIN,
        DOUBLE_QUOTED,
        OTHER_TEXT
    }

    /** {@code comment} is what follows it on its line, if it is an item of a list. */
    record Scalar(FluxLine line, String text, Style style, String comment) implements FluxNode {
        static Scalar plain(FluxLine line, String text) {
            return new Scalar(line, text, Style.PLAIN, "");
        }
    }

    record Items(FluxLine line, List<FluxNode> items) implements FluxNode {}

    record Entries(FluxLine line, List<Entry> entries) implements FluxNode {}

    record Entry(Scalar key, FluxNode value) {}

    /** A mapping that Flux reads into one of its own classes. A key with no value is absent. */
    record Section(FluxLine line, Map<String, FluxNode> nodes) {
        FormatException fault(String reason) {
            return line.fault(reason);
        }

        Optional<FluxNode> get(String key) {
            return Optional.ofNullable(nodes.get(key));
        }

        FluxNode required(String key) throws FormatException {
            return get(key).orElseThrow(() -> line.fault("\"" + key + "\" is missing here"));
        }

        List<FluxNode> list(String key) throws FormatException {
            FluxNode node = nodes.get(key);
            if (node != null && !(node instanceof Items)) {
                throw node.fault("Flux needs a list for \"" + key + "\". Start each item with a dash");
            }
            return node instanceof Items list ? list.items() : List.of();
        }
    }

    default FormatException fault(String reason) {
        return line().fault(reason);
    }

    default boolean isNull() {
        return this instanceof Scalar scalar
                && scalar.style() == Style.PLAIN
                && scalar.text().matches("|~|null|Null|NULL");
    }

    default Scalar scalar() throws FormatException {
        if (this instanceof Scalar scalar) {
            return scalar;
        }
        throw fault("Expected one value here, not a list or a mapping");
    }

    default List<Entry> mapping() throws FormatException {
        if (this instanceof Entries map) {
            return map.entries();
        }
        throw fault("Expected lines of the form \"key: value\" here");
    }

    /** Flux refuses a key that it does not know, and so does this method. */
    default Section section(List<String> keys) throws FormatException {
        Map<String, FluxNode> nodes = new HashMap<>();
        for (Entry entry : mapping()) {
            String key = entry.key().text();
            if (!keys.contains(key)) {
                throw entry.key()
                        .fault("Flux has no key \"" + StringUtils.abbreviate(key, 60) + "\" here. "
                                + NearestName.to(key, keys)
                                        .map(meant -> "Did you mean " + meant + "?")
                                        .orElse("It has " + String.join(", ", keys)));
            }
            if (!entry.value().isNull()) {
                nodes.put(key, entry.value());
            }
        }
        return new Section(line(), nodes);
    }
}
