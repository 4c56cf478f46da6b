package dev.isobar.compiler.generate;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Literals;
import dev.isobar.model.declaration.ResolvedText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Writes the values of one generated class, and collects its imports, its input files and its uses of parameters. */
final class SourceUnit implements Literals {
    private static final String BUILT_INS = "dev.isobar.";

    /** A longer list of names gets a method of its own, which all the cards that have those fields share. */
    private static final int MAX_NAMES_IN_PLACE = 100;

    private static final int NAMES_IN_A_LINE = 10;

    /** A method can have 64 KB of bytecode, and a character of the source that is written here gives under two bytes. */
    private static final int MAX_METHOD_CHARS = 30_000;

    private final Path project;
    private final WorkerLocation workers;
    private final Optional<ExportFields> export;
    private final ParameterUses uses;
    private final Lambdas lambdas;
    private final Map<List<String>, String> longLists = new LinkedHashMap<>();
    private final SortedSet<String> imports = new TreeSet<>();
    private final Map<String, Path> inputFiles = new TreeMap<>();
    private final Set<Path> shippedInputs = new HashSet<>();

    SourceUnit(CheckedTopology checked, WorkerLocation workers, Optional<ExportFields> export, String className) {
        this.project = checked.bindings().project();
        this.workers = workers;
        this.export = export;
        this.uses = new ParameterUses(checked);
        this.lambdas = new Lambdas(java ->
                export.map(fields -> fields.fromInnerClass(className, java)).orElse(java));
    }

    String type(String qualified) {
        if (!qualified.startsWith("java.lang.") && qualified.contains(".")) {
            imports.add(qualified);
        }
        return qualified.substring(qualified.lastIndexOf('.') + 1);
    }

    String builtIn(String name) {
        return type(BUILT_INS + (name.matches("(api|engine)\\..*") ? "" : "components.") + name);
    }

    String names(List<String> names) {
        String list = type("java.util.List");
        return names.size() <= MAX_NAMES_IN_PLACE
                ? list + ".of(" + literals(names) + ")"
                : longLists.computeIfAbsent(List.copyOf(names), unused -> "names" + (longLists.size() + 1)) + "()";
    }

    /** The methods that {@link #names} has called so far. */
    String namesMethods() {
        StringBuilder methods = new StringBuilder();
        longLists.forEach((names, method) -> {
            List<String> lines = new ArrayList<>();
            for (int from = 0; from < names.size(); from += NAMES_IN_A_LINE) {
                lines.add(literals(names.subList(from, Math.min(names.size(), from + NAMES_IN_A_LINE))));
            }
            methods.append(method("List<String> " + method + "()", "return " + JavaText.call("List.of", lines) + ";"));
        });
        return methods.toString();
    }

    /** These pieces of code in order, in as few groups as fit a method each. */
    static List<List<String>> byMethod(List<String> pieces) {
        List<List<String>> groups = new ArrayList<>(List.of(new ArrayList<>()));
        int size = 0;
        for (String piece : pieces) {
            if (size > 0 && size + piece.length() > MAX_METHOD_CHARS) {
                groups.add(new ArrayList<>());
                size = 0;
            }
            groups.get(groups.size() - 1).add(piece);
            size += piece.length();
        }
        return groups;
    }

    Lambdas lambdas() {
        return lambdas;
    }

    static String literals(List<String> texts) {
        return texts.stream().map(JavaText::literal).collect(joining(", "));
    }

    @Override
    public String text(ResolvedText text) {
        uses.writtenAsText(text);
        return mention(text);
    }

    /** As {@link #text}, for text that only describes a property, as the manifest does. */
    String mention(ResolvedText text) {
        uses.mentioned(text);
        return export.map(fields -> fields.text(text)).orElse(CONSTANT.text(text));
    }

    @Override
    public String constant(ResolvedText source, Object value) {
        uses.writtenAsConstant(source, value);
        return export.flatMap(fields -> fields.constant(source)).orElse(CONSTANT.constant(source, value));
    }

    boolean readsArguments(ResolvedText text) {
        return export.filter(fields -> !fields.arguments(text).isEmpty()).isPresent();
    }

    /** An export reads the copy in its jar, unless an argument names another file. */
    String inputFile(ResolvedText path) {
        String type = builtIn("file.InputFile");
        String onDisk = type + ".onDisk(" + text(path) + ")";
        Optional<WorkerLocation.Shipped> entry = workers.shipped(project, Path.of(path.text()));
        if (entry.isEmpty()) {
            return onDisk;
        }
        inputFiles.putAll(entry.get().files());
        shippedInputs.add(Path.of(path.text()));
        String inJar = type + ".inJar(" + JavaText.literal(entry.get().location()) + ")";
        return export.flatMap(fields -> fields.anyIsGiven(path))
                .map(given -> given + "\n        ? " + onDisk + "\n        : " + inJar)
                .orElse(inJar);
    }

    /** An export's methods read its fields, so they are not static. */
    String modifiers(String access) {
        return export.isPresent() ? access : access + " static";
    }

    /** A private method, indented as a member and led by an empty line. */
    String method(String signature, String body) {
        return "\n" + (modifiers("private") + " " + signature + " {\n").indent(4) + statements(body) + "    }\n";
    }

    /** A method's body, indented. */
    static String statements(String body) {
        return LongChains.split(body).indent(8).replaceAll("(?m)^ +$", "");
    }

    ParameterUses uses() {
        return uses;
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

    /** The files, folders and wildcards that travel in the jar, as the cards name them. */
    Set<Path> shippedInputs() {
        return shippedInputs;
    }

    Map<String, Path> inputFiles() {
        return inputFiles;
    }
}
