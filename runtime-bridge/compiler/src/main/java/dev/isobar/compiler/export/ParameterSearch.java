package dev.isobar.compiler.export;

import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Property.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the parameters that an exported class can take as arguments. */
record ParameterSearch(
        TopologyCompiler compiler, CheckedTopology checked, ExportedClass exported, TopologyCompiler.Packed packed) {
    /** The kinds whose text goes into the code as it is. A value that another kind refuses would leave no trace there. */
    private static final Set<Kind> TEXTUAL =
            Set.of(Kind.TEXT, Kind.INPUT_FILE, Kind.OUTPUT_FILE, Kind.LOCATION, Kind.ADDRESS);

    List<Parameter> find() throws IOException, InterruptedException {
        List<Parameter> found = new ArrayList<>();
        for (Map.Entry<String, String> parameter :
                checked.topology().parameters().entrySet()) {
            Parameter.find(
                            parameter.getKey(),
                            parameter.getValue(),
                            exported.literals(),
                            other -> literalsWith(parameter.getKey(), other))
                    .ifPresent(found::add);
        }
        if (compiles(found)) {
            return found;
        }
        // An expression can use a parameter where Java wants a constant, as in a case label.
        List<Parameter> usable = new ArrayList<>();
        for (Parameter parameter : found) {
            usable.add(parameter);
            if (!compiles(usable)) {
                usable.remove(parameter);
            }
        }
        compile(usable);
        return usable;
    }

    /** The value is made up, so the checks may well refuse it, and a declaration may stumble over it. */
    private Optional<List<Object>> literalsWith(String name, String value) throws InterruptedException {
        Map<String, String> parameters = new LinkedHashMap<>(checked.topology().parameters());
        parameters.put(name, value);
        try {
            CheckedTopology other = Checker.check(checked.topology().withParameters(parameters), checked.bindings());
            if (other.components().values().stream()
                    .anyMatch(card -> card.type().properties().stream()
                            .anyMatch(property ->
                                    !TEXTUAL.contains(property.kind()) && other.isFaulty(card, property)))) {
                return Optional.empty();
            }
            return exported.literalsOf(compiler.generate(
                    new CheckedTopology(
                            other.topology(), other.bindings(), other.components(), other.backWires(), List.of()),
                    WorkerLocation.ELSEWHERE));
        } catch (IOException | RuntimeException unusable) {
            return Optional.empty();
        }
    }

    private boolean compiles(List<Parameter> parameters) {
        try {
            compile(parameters);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void compile(List<Parameter> parameters) throws IOException {
        compiler.compile(packed.source().className(), exported.write(parameters), packed.classes(), packed.libraries());
    }
}
