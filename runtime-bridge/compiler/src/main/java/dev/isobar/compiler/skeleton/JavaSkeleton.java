package dev.isobar.compiler.skeleton;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Skeletons in Java. A change to a schema changes a getter or an emit method, and so breaks the build. */
record JavaSkeleton(Path file, String className) {
    private static final String RESERVED =
            "tuple values task clone finalize getClass hashCode notify notifyAll toString wait";

    Skeleton component(JavaType kind, SkeletonStreams streams) {
        Map<String, String> emitters = streams.emitters("emit", false);
        Map<String, String> parts = new HashMap<>();
        parts.put("getters", gettersByName(streams.input(), ""));
        parts.put(
                "declarations",
                streams.outputs().stream().map(JavaSkeleton::declaration).collect(joining("\n")));
        parts.put(
                "emitters",
                streams.outputs().stream()
                        .map(stream -> emitter(kind, requireNonNull(emitters.get(stream.name())), stream))
                        .collect(joining()));
        parts.put("example", example(streams, ""));
        return write(kind.about().id(), parts);
    }

    Skeleton grouping(Schema fields) {
        String getters =
                getters(fields, "", field -> "values.get(" + fields.fields().indexOf(field) + ")");
        String first = names(fields, "").values().stream().findFirst().orElse("values");
        return write("java-grouping", Map.of("getters", getters, "example", "input." + first + "()"));
    }

    /** A statement that passes the input on, or else a comment that shows each emit method. */
    static String example(SkeletonStreams streams, String reserved) {
        Map<String, String> emitters = streams.emitters("emit", false);
        Map<String, String> getters = names(streams.input(), reserved);
        return streams.passedOn()
                .map(stream -> emitters.get(stream.name())
                        + stream.schema().names().stream()
                                .map(name -> "input." + getters.get(name) + "()")
                                .collect(joining(", ", "(", ");")))
                .orElseGet(() -> streams.outputs().stream()
                        .map(stream -> "// " + emitters.get(stream.name()) + "(" + parameters(stream) + ");")
                        .collect(joining("\n")));
    }

    Map<String, String> nameParts() {
        return Map.of("package", className.substring(0, className.lastIndexOf('.')), "name", simpleName());
    }

    private String simpleName() {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    Skeleton write(String template, Map<String, String> particular) {
        String name = simpleName();
        Map<String, String> parts = new HashMap<>(particular);
        parts.putAll(nameParts());
        return new Skeleton(
                file,
                SkeletonTemplate.fill(template, parts),
                name + "Base",
                List.of(new GeneratedFile(
                        file.resolveSibling(name + "Base.java"), SkeletonTemplate.fill(template + "-base", parts))));
    }

    /** {@code reserved} has more words to avoid, with spaces between them. */
    static Map<String, String> names(Schema schema, String reserved) {
        return SkeletonStreams.identifiers(schema.names(), Field::nameFor, RESERVED + " _ " + reserved);
    }

    private static String type(Field field) {
        return type(field.type(), field.optional());
    }

    private static String type(Type type, boolean optional) {
        String name = type.javaType(optional).getName().replace("java.lang.", "");
        return type instanceof Type.ListOf list ? name + "<" + type(list.item(), true) + ">" : name;
    }

    /** A record's members show in no Java type, so a comment lists them. */
    private static String heading(Field field) {
        return (field.type().contains(Type.Kind.RECORD) ? "/** {@code " + field.typeLabel() + "} */\n" : "")
                + (field.type().kind() == Type.Kind.LIST ? "@SuppressWarnings(\"unchecked\")\n" : "");
    }

    static String gettersByName(Schema schema, String reserved) {
        return getters(schema, reserved, field -> "get(" + JavaText.literal(field.name()) + ")");
    }

    static String getters(Schema schema, String reserved, Function<Field, String> reading) {
        Map<String, String> names = names(schema, reserved);
        return schema.fields().stream()
                .map(field -> "\n%spublic %s %s() {\n    return %s%s;\n}\n"
                        .formatted(
                                heading(field),
                                type(field),
                                names.get(field.name()),
                                field.type() == Type.OBJECT ? "" : "(" + type(field) + ") ",
                                reading.apply(field)))
                .collect(joining());
    }

    private static String declaration(OutputStreamRow stream) {
        return "declarer.declareStream(%s, %snew Fields(%s));"
                .formatted(
                        JavaText.literal(stream.name()),
                        stream.direct() ? "true, " : "",
                        stream.schema().names().stream().map(JavaText::literal).collect(joining(", ")));
    }

    private static String parameters(OutputStreamRow stream) {
        return (stream.direct() ? "int task, " : "") + parameters(stream.schema(), "");
    }

    static String parameters(Schema schema, String reserved) {
        Map<String, String> names = names(schema, reserved);
        return schema.fields().stream()
                .map(field -> type(field) + " " + names.get(field.name()))
                .collect(joining(", "));
    }

    private static String emitter(JavaType kind, String method, OutputStreamRow stream) {
        String name = JavaText.literal(stream.name());
        String values =
                "new Values(" + String.join(", ", names(stream.schema(), "").values()) + ")";
        String call = stream.direct() ? "this.collector.emitDirect(task, " : "this.collector.emit(";
        String statement = switch (kind) {
            case SPOUT ->
                "return send(new Sent(" + (stream.direct() ? "task" : "ANY_TASK") + ", " + name + ", " + values + "));";
            case WINDOWED_BOLT -> call + name + ", " + values + ");";
            case BOLT, STATEFUL_BOLT -> call + name + ", this.current, " + values + ");";
        };
        return "\nprotected final %s %s(%s) {\n    %s\n}\n"
                .formatted(kind == JavaType.SPOUT ? "Sent" : "void", method, parameters(stream), statement);
    }
}
