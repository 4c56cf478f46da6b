package dev.isobar.compiler.generate;

import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Records how the generated code uses each parameter. A parameter can be an argument of an export if all its placeholders
 * were written as plain values of one type. Any other has decided what code there is, and keeps its value.
 */
final class ParameterUses {
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Set<Placeholder> unwritten;
    private final Set<String> fixed = new HashSet<>();
    private final Set<String> inText = new HashSet<>();
    private final Map<String, Set<Object>> constants = new HashMap<>();

    ParameterUses(CheckedTopology checked) {
        checked.topology()
                .parameters()
                .forEach((name, value) ->
                        values.put(name, checked.bindings().overrides().getOrDefault(name, value)));
        unwritten = Stream.concat(
                        checked.components().values().stream().map(CheckedComponent::values),
                        Stream.of(checked.shared()))
                .flatMap(Values::placeholders)
                .collect(Collectors.toCollection(HashSet::new));
    }

    void writtenAsText(ResolvedText text) {
        text.spans().forEach(span -> unwritten.remove(span.placeholder()));
        mentioned(text);
    }

    /** For text that only describes a property, as the manifest does. The property's code must still be written. */
    void mentioned(ResolvedText text) {
        text.spans().forEach(span -> (span.isIntact() ? inText : fixed).add(span.parameter()));
    }

    void writtenAsConstant(ResolvedText source, Object constant) {
        for (ResolvedText.Span span : source.spans()) {
            unwritten.remove(span.placeholder());
            if (source.spans().size() == 1 && spells(values.getOrDefault(span.parameter(), ""), constant)) {
                constants
                        .computeIfAbsent(span.parameter(), name -> new HashSet<>())
                        .add(constant);
            } else {
                fixed.add(span.parameter());
            }
        }
    }

    /** Notes that the parameters in this unresolved text have decided what code there is. */
    void fix(String written) {
        fixed.addAll(Placeholder.namesIn(written));
    }

    /** In the drawing's order. */
    List<ExportParameter> settable() {
        unwritten.forEach(placeholder -> fixed.add(placeholder.parameter()));
        return values.entrySet().stream()
                .filter(parameter -> !fixed.contains(parameter.getKey()))
                .flatMap(parameter -> typed(parameter.getKey(), parameter.getValue())
                        .map(value -> new ExportParameter(parameter.getKey(), value))
                        .stream())
                .toList();
    }

    /** Empty if the parameter is unused, or if no one field could serve all its uses. */
    private Optional<Object> typed(String name, String value) {
        Set<Object> found = constants.getOrDefault(name, Set.of());
        if (found.isEmpty()) {
            return inText.contains(name) ? Optional.of(value) : Optional.empty();
        }
        return found.stream()
                .findFirst()
                .filter(constant -> found.size() == 1
                        && (!inText.contains(name) || constant.toString().equals(value)));
    }

    private static boolean spells(String text, Object constant) {
        return constant instanceof Boolean
                ? constant.toString().equals(text)
                : text.matches("-?\\d{1,18}(\\.\\d{1,18})?")
                        && new BigDecimal(text).compareTo(new BigDecimal(constant.toString())) == 0;
    }
}
