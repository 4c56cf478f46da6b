package dev.isobar.compiler.generate;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.expression.ExpressionResult;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.schema.Field;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collects the imports and files of one generated class while the declarations write their parts of it. */
final class SourceUnit implements Code {
    private static final String BUILT_INS = "dev.isobar.";

    private final CheckedTopology checked;
    private final WorkerLocation workers;
    private final Map<Expression, ExpressionResult> results;
    private final SortedSet<String> imports = new TreeSet<>();
    private final Map<String, Path> inputFiles = new TreeMap<>();

    SourceUnit(CheckedTopology checked, WorkerLocation workers, Map<Expression, ExpressionResult> results) {
        this.checked = checked;
        this.workers = workers;
        this.results = results;
    }

    String type(String qualified) {
        if (!qualified.startsWith("java.lang.") && qualified.contains(".")) {
            imports.add(qualified);
        }
        return qualified.substring(qualified.lastIndexOf('.') + 1);
    }

    @Override
    public String builtIn(String name) {
        return type(BUILT_INS + (name.matches("(api|engine)\\..*") ? "" : "components.") + name);
    }

    @Override
    public String names(List<String> names) {
        return type("java.util.List") + ".of(" + literals(names) + ")";
    }

    @Override
    public String duration(Duration time) {
        return type("java.time.Duration")
                + (time.toMillisPart() == 0
                        ? ".ofSeconds(" + number(time.toSeconds()) + ")"
                        : ".ofMillis(" + number(time.toMillis()) + ")");
    }

    private static String number(long value) {
        return value > Integer.MAX_VALUE ? value + "L" : String.valueOf(value);
    }

    static String literals(List<String> texts) {
        return texts.stream().map(JavaText::literal).collect(joining(", "));
    }

    @Override
    public String lambda(Expression expression) {
        if (!(results.get(expression) instanceof ExpressionResult.Valid sound)) {
            throw new IllegalArgumentException("This expression has not passed the checks: " + expression.text());
        }
        imports.addAll(sound.imports());
        String row = "row";
        while (Pattern.compile("\\b" + row + "\\b").matcher(sound.java()).find()) {
            row += "_";
        }
        StringBuilder body = new StringBuilder();
        for (Field field : sound.fields()) {
            body.append("%s %s = %s.get(%s, %s.class);\n"
                    .formatted(
                            type(field.javaType().getName()),
                            field.name(),
                            row,
                            JavaText.literal(field.name()),
                            type(field.type().javaType(true).getName())));
        }
        return row + " -> {\n" + (body + "return " + sound.java() + ";").indent(4) + "}";
    }

    @Override
    public boolean isRepeatable() {
        return checked.components().values().stream()
                .filter(card -> card.role() == ComponentType.Role.SOURCE)
                .allMatch(card -> card.type().isFinite(card.values()));
    }

    @Override
    public String inputFile(String path) {
        Optional<String> entry = workers.jarEntry(checked.bindings().project(), Path.of(path));
        entry.ifPresent(name -> inputFiles.put(name, Path.of(path)));
        return builtIn("file.InputFile") + (entry.isPresent() ? ".inJar(" : ".onDisk(")
                + JavaText.literal(entry.orElse(path)) + ")";
    }

    String importLines() {
        return imports.stream().map(name -> "import " + name + ";\n").collect(joining());
    }

    Set<String> builtInPackages() {
        return imports.stream()
                .filter(name -> name.startsWith(BUILT_INS))
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Map<String, Path> inputFiles() {
        return inputFiles;
    }
}
