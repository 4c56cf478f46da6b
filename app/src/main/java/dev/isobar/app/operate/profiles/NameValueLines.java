package dev.isobar.app.operate.profiles;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.control.TextArea;

/** Names and values as lines of {@code name = value}. */
final class NameValueLines {
    private NameValueLines() {}

    static String write(Map<String, String> pairs) {
        return pairs.entrySet().stream()
                .map(pair -> pair.getKey() + " = " + pair.getValue())
                .collect(joining("\n"));
    }

    /** Throws {@link IllegalArgumentException}, naming the field and the line. */
    static Map<String, String> read(TextArea field) {
        Map<String, String> pairs = new LinkedHashMap<>();
        field.getText().lines().filter(line -> !line.isBlank()).forEach(line -> {
            String[] sides = line.split("=", 2);
            if (sides.length < 2 || sides[0].isBlank()) {
                throw new IllegalArgumentException("%s: \"%s\" is not of the form name = value."
                        .formatted(field.getAccessibleText(), line.strip()));
            }
            pairs.put(sides[0].strip(), sides[1].strip());
        });
        return pairs;
    }
}
