package dev.isobar.model.flux;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An import's notes for the user, without duplicates, in the order found. */
final class Remarks {
    private final Map<String, FluxLine> found = new LinkedHashMap<>();

    void add(FluxLine line, String text) {
        found.putIfAbsent(text, line);
    }

    List<String> all() {
        return found.entrySet().stream()
                .map(remark -> remark.getValue() + ": " + remark.getKey())
                .toList();
    }
}
