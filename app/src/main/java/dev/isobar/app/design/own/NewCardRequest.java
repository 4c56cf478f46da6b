package dev.isobar.app.design.own;

import dev.isobar.compiler.classes.FoundClass;
import dev.isobar.model.Component;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.CodeType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the user typed for a new card of their own.
 *
 * @param script empty for Java
 * @param settings the properties that are particular to its kind
 */
record NewCardRequest(
        ClassType kind,
        Optional<ScriptLanguage> script,
        String packageName,
        String name,
        String fields,
        Map<Property, Value> settings) {
    /** Makes the card. Reads the disk, and throws with a message for the user if the request is invalid. */
    Component card(ProjectLayout project) throws IOException {
        Schema emits;
        try {
            emits = OutputStreamRow.schema(fields);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        Component card = script.isPresent() ? scriptCard(project, script.get()) : javaCard(project);
        if (kind == JavaSinkType.TYPE) {
            return card;
        }
        if (kind == JavaSourceType.TYPE && emits.fields().isEmpty()) {
            throw new IOException("List the fields that it emits");
        }
        List<OutputStreamRow> streams = emits.fields().isEmpty()
                ? List.of()
                : List.of(new OutputStreamRow(ComponentType.DEFAULT_STREAM, emits, false));
        return card.with(((CodeType) card.type()).streamTable(), OutputStreamRow.table(streams));
    }

    private Component javaCard(ProjectLayout project) throws IOException {
        Component card = Component.of(FoundClass.idFor(name), kind)
                .with(Recipe.CLASS, new Value.Text(freeClass(project, packageName, name)));
        for (Map.Entry<Property, Value> setting : settings.entrySet()) {
            card = card.with(setting.getKey(), setting.getValue());
        }
        return card;
    }

    private Component scriptCard(ProjectLayout project, ScriptLanguage language) throws IOException {
        String id = FoundClass.idFor(checked(name));
        // A script named like a standard module, such as random.py, would shadow that module for every script in its
        // folder.
        String role = kind == JavaType.SPOUT ? "spout" : "bolt";
        String stem =
                language == ScriptLanguage.CSHARP ? name : id.replace('-', '_') + (id.contains("-") ? "" : "_" + role);
        refuseIfThere(project.scripts().resolve(stem + language.extension()));
        return Component.of(id, kind == JavaType.SPOUT ? ScriptType.SPOUT : ScriptType.BOLT)
                .with(ScriptType.SCRIPT, new Value.Text(stem + language.extension()));
    }

    /** The full name of a class that the project does not have yet. */
    static String freeClass(ProjectLayout project, String packageName, String name) throws IOException {
        String className = packageName + "." + checked(name);
        if (!Recipe.isClassName(className) || packageName.contains("$")) {
            throw new IOException("\"" + packageName + "\" cannot name a package");
        }
        refuseIfThere(project.sourceOf(className));
        refuseIfThere(project.sourceOf(className + "Base"));
        return className;
    }

    private static String checked(String name) throws IOException {
        if (!name.matches("[A-Z][A-Za-z0-9]{0,39}")) {
            throw new IOException("A class name starts with a capital, and has up to 40 letters and digits");
        }
        return name;
    }

    private static void refuseIfThere(Path file) throws IOException {
        if (Files.exists(file)) {
            throw new IOException("The project has a " + file.getFileName() + " already. Choose another name");
        }
    }
}
