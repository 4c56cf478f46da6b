package dev.isobar.model.own;

import dev.isobar.api.Secrets;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A spout or bolt that is a process of its own, and speaks Storm's multilang protocol. */
public enum ScriptType implements OwnType {
    SPOUT("script-spout", "Script spout"),
    BOLT("script-bolt", "Script bolt");

    public static final Property SCRIPT =
            Property.required("script", "Script", Kind.TEXT, "A file under multilang/resources, such as split.py.");
    public static final Property INTERPRETER = Property.optional(
            "interpreter",
            "Interpreter",
            Kind.ARGUMENT,
            "A program on the workers, or [program, option]. Empty takes python3, node or mono by the script's extension.");
    private static final Property ARGUMENT = Property.required("value", "Value", Kind.TEXT, "One argument.");
    public static final Property ARGUMENTS = Property.optional(
                    "arguments", "Arguments", Kind.TABLE, "The script's command line.")
            .withColumns(ARGUMENT);
    public static final Property VARIABLE = Property.required("name", "Name", Kind.TEXT, "The variable's name.");
    public static final Property SETTING =
            Property.optional("value", "Value", Kind.ADDRESS, "Text, in which ${secret:name} is filled in.");
    public static final Property ENVIRONMENT = Property.optional(
                    "environment", "Environment", Kind.TABLE, "Variables for the script's process.")
            .withColumns(VARIABLE, SETTING);

    private final String id;
    private final String title;

    ScriptType(String id, String title) {
        this.id = id;
        this.title = title;
    }

    @Override
    public About about() {
        return new About(
                id,
                title,
                this == SPOUT ? Role.SOURCE : Role.STEP,
                "fth-terminal",
                "Python, JavaScript, C# and more",
                "A script under multilang/resources. Each task runs it as a process, and talks to it in Storm's multilang"
                        + " protocol. " + (this == BOLT ? RAW_BOLT_HELP : "What a replay does is up to its code."));
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return this == SPOUT ? Optional.of(RAW_SPOUT) : Optional.empty();
    }

    @Override
    public List<Property> properties() {
        return List.of(SCRIPT, streamTable(), ARGUMENTS, ENVIRONMENT, INTERPRETER);
    }

    @Override
    public Property streamTable() {
        return OutputStreamRow.UNDIRECTED_TABLE;
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        if (!isInside(values.text(SCRIPT))) {
            fault.accept(SCRIPT, "Name the script by its path inside multilang/resources, with / between folders");
        } else if (interpreter(values).isEmpty()) {
            fault.accept(INTERPRETER, "Name the program that runs " + values.text(SCRIPT));
        } else if (!Secrets.namesIn(values.text(INTERPRETER)).isEmpty()) {
            fault.accept(INTERPRETER, "A command line is no place for a secret. Put it in the environment");
        }
    }

    /** Whether a path stays inside multilang/resources, and cannot be taken for an option. */
    public static boolean isInside(String script) {
        return Stream.of(script.split("/", -1))
                .allMatch(name -> name.matches("[^-.@\\\\:\\p{C}][^\\\\:*?\"<>|\\p{C}]*"));
    }

    @Override
    public CodeOrigin origin() {
        return CodeOrigin.SCRIPT;
    }

    /** The program and its options. Empty where the script's language is unknown and none is named. */
    public static List<ResolvedText> interpreter(Values values) {
        if (values.get(INTERPRETER).isEmpty()) {
            return ScriptLanguage.of(values.text(SCRIPT))
                    .map(language -> ResolvedText.of(language.interpreter()))
                    .stream()
                    .toList();
        }
        return values.argument(INTERPRETER)
                .walk()
                .flatMap(part -> part.resolved().stream())
                .toList();
    }

    /** What a worker runs, in its copy of multilang/resources. */
    public static List<String> command(Values values) {
        return resolvedCommand(values).stream().map(ResolvedText::text).toList();
    }

    public static List<ResolvedText> resolvedCommand(Values values) {
        ResolvedText script = values.resolved(SCRIPT);
        List<ResolvedText> command = new ArrayList<>(interpreter(values));
        String runnable = ScriptLanguage.of(script.text())
                .map(language -> language.runnable(script.text()))
                .orElse(script.text());
        // With no interpreter named, the script's extension chooses the program, so the script cannot be an argument.
        command.add(values.get(INTERPRETER).isEmpty() ? ResolvedText.of(runnable) : script.respelled(runnable));
        values.rows(ARGUMENTS).forEach(row -> command.add(row.resolved(ARGUMENT)));
        return command;
    }

    public static Map<String, String> environment(Values values) {
        Map<String, String> variables = new LinkedHashMap<>();
        values.rows(ENVIRONMENT).forEach(row -> variables.put(row.text(VARIABLE), row.text(SETTING)));
        return variables;
    }
}
