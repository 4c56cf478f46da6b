package dev.isobar.compiler.skeleton;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** Skeletons for Storm's multilang protocol, which has spouts and plain bolts. Each constant spells one language. */
enum ScriptSkeleton {
    PYTHON(
            "python",
            "isobar_multilang.py",
            "# ",
            "",
            "False None True and as assert async await def del elif except from global in is lambda nonlocal not or pass raise with yield self") {
        @Override
        String type(Field field) {
            String type = switch (field.type().kind()) {
                case STRING, DATE, TIMESTAMP, BYTES -> "str";
                case DECIMAL -> "Decimal";
                case LONG -> "int";
                case DOUBLE -> "float";
                case BOOLEAN -> "bool";
                case LIST -> "list[" + type(item(field)) + "]";
                case RECORD -> "dict";
                case OBJECT -> "object";
            };
            return field.optional() ? "Optional[" + type + "]" : type;
        }

        @Override
        String getter(String name, Field field) {
            return "\n@property\ndef %s(self) -> %s:\n    return %s\n"
                    .formatted(
                            name, type(field), withDecimals("self._values.get(" + literal(field.name()) + ")", field));
        }

        /** An expression for the value of {@code json}, with a Decimal in place of the text of each decimal in it. */
        private String withDecimals(String json, Field field) {
            if (!field.type().contains(Type.Kind.DECIMAL)) {
                return json;
            }
            String value = "Decimal(" + json + ")";
            if (field.type() instanceof Type.ListOf) {
                value = "[" + withDecimals("item", item(field)) + " for item in " + json + "]";
            } else if (field.type() instanceof Type.RecordOf record) {
                value = record.fields().stream()
                        .filter(member -> member.type().contains(Type.Kind.DECIMAL))
                        .map(member -> literal(member.name()) + ": "
                                + withDecimals(json + "[" + literal(member.name()) + "]", member))
                        .collect(joining(", ", "{**" + json + ", ", "}"));
            }
            return field.optional() ? "None if " + json + " is None else " + value : value;
        }

        @Override
        String emitter(String method, String stream, Map<String, Field> fields) {
            return "\ndef %s(self, %s) -> None:\n    self._send(%s, [%s])\n"
                    .formatted(
                            method,
                            each(fields, (name, field) -> name + ": " + type(field)),
                            literal(stream),
                            String.join(", ", fields.keySet()));
        }
    },
    JAVASCRIPT(
            "javascript",
            "isobar_multilang.js",
            "// ",
            ";",
            "arguments await constructor debugger delete eval export function in let typeof var with yield") {
        @Override
        String type(Field field) {
            String type = switch (field.type().kind()) {
                case STRING, DECIMAL, DATE, TIMESTAMP, BYTES -> "string";
                case LONG, DOUBLE -> "number";
                case BOOLEAN -> "boolean";
                case LIST -> "Array<" + type(item(field)) + ">";
                case RECORD ->
                    ((Type.RecordOf) field.type())
                            .fields().stream()
                                    .map(member -> member.name() + ": " + type(member))
                                    .collect(joining(", ", "{", "}"));
                case OBJECT -> "*";
            };
            return field.optional() && field.type() != Type.OBJECT ? "?" + type : type;
        }

        @Override
        String getter(String name, Field field) {
            return "\n/** @returns {%s} */\nget %s() {\n  return this._values.get(%s) ?? null;\n}\n"
                    .formatted(type(field), name, literal(field.name()));
        }

        @Override
        String emitter(String method, String stream, Map<String, Field> fields) {
            String tags = fields.entrySet().stream()
                    .map(field -> " * @param {" + type(field.getValue()) + "} " + field.getKey() + "\n")
                    .collect(joining());
            return "\n/**\n%s */\n%s(%s) {\n  this._send(%s, %s, [...arguments]);\n}\n"
                    .formatted(tags, method, String.join(", ", fields.keySet()), literal(stream), fields.size());
        }
    },
    CSHARP("csharp", "IsobarMultilang.cs", "// ", ";", """
            as base bool checked decimal delegate event explicit extern fixed foreach implicit in internal is lock namespace
            object operator out override params readonly ref sbyte sealed sizeof stackalloc string struct typeof uint ulong
            unchecked unsafe ushort using virtual Input Get Send""") {
        @Override
        String type(Field field) {
            String mark = field.optional() ? "?" : "";
            return switch (field.type().kind()) {
                case STRING, DATE, TIMESTAMP, BYTES -> "string";
                case DECIMAL -> "decimal" + mark;
                case LONG -> "long" + mark;
                case DOUBLE -> "double" + mark;
                case BOOLEAN -> "bool" + mark;
                case OBJECT, LIST, RECORD -> "JsonValue";
            };
        }

        @Override
        String getter(String name, Field field) {
            String value = "Get(" + literal(field.name()) + ")";
            String cast = field.type() == Type.DECIMAL
                    ? "global::IsobarMultilang.Decimals.FromJson(" + value + ")"
                    : "(" + type(field).replace("?", "") + ") " + value;
            return "\npublic %s %s => %s;\n"
                    .formatted(
                            type(field),
                            name,
                            field.optional() ? value + " == null ? (" + type(field) + ") null : " + cast : cast);
        }

        @Override
        String emitter(String method, String stream, Map<String, Field> fields) {
            return "\nprotected void %s(%s) => Send(%s, new object[] { %s });\n"
                    .formatted(
                            method,
                            each(fields, (name, field) -> type(field) + " " + name),
                            literal(stream),
                            String.join(", ", fields.keySet()));
        }
    };

    private final String template;
    private final String protocol;
    private final String comment;
    private final String terminator;

    /** Words that an identifier must avoid, in addition to the keywords of Java. */
    private final String reserved;

    ScriptSkeleton(String template, String protocol, String comment, String terminator, String reserved) {
        this.template = template;
        this.protocol = protocol;
        this.comment = comment;
        this.terminator = terminator;
        this.reserved = reserved + " _values";
    }

    static ScriptSkeleton in(ScriptLanguage language) {
        return switch (language) {
            case PYTHON -> PYTHON;
            case JAVASCRIPT -> JAVASCRIPT;
            case CSHARP -> CSHARP;
        };
    }

    abstract String type(Field field);

    abstract String getter(String name, Field field);

    /** {@code fields} are by their identifiers, in order. */
    abstract String emitter(String method, String stream, Map<String, Field> fields);

    Skeleton write(Path file, boolean isSpout, SkeletonStreams streams) {
        String fileName = String.valueOf(file.getFileName());
        int dot = fileName.lastIndexOf('.');
        String name = Skeleton.pascalCase(fileName.substring(0, dot));
        String base = this == CSHARP ? name + "Base" : fileName.substring(0, dot) + "_base";
        Map<String, String> emitters = streams.emitters(this == CSHARP ? "Emit" : "emit", this == PYTHON);
        String getters = identified(streams.input()).entrySet().stream()
                .map(field -> getter(field.getKey(), field.getValue()))
                .collect(joining());
        String methods = streams.outputs().stream()
                .map(stream -> emitter(
                        requireNonNull(emitters.get(stream.name())), stream.name(), identified(stream.schema())))
                .collect(joining());
        Map<String, String> parts = Map.of(
                "name", name,
                "base", base,
                "kind", isSpout ? "Spout" : "Bolt",
                "getters", getters,
                "emitters", methods,
                "example", example(streams, emitters));
        Path baseFile = file.resolveSibling(base + fileName.substring(dot));
        List<GeneratedFile> generated = List.of(
                new GeneratedFile(baseFile, SkeletonTemplate.fill(template + "-base", parts)),
                new GeneratedFile(
                        file.resolveSibling(protocol), SkeletonTemplate.fill(template + "-protocol", Map.of())));
        return new Skeleton(
                file, SkeletonTemplate.fill(template + (isSpout ? "-spout" : "-bolt"), parts), base, generated);
    }

    private String example(SkeletonStreams streams, Map<String, String> emitters) {
        String receiver = switch (this) {
            case PYTHON -> "self.";
            case JAVASCRIPT -> "this.";
            case CSHARP -> "";
        };
        Map<String, String> getters =
                SkeletonStreams.identifiers(streams.input().names(), Field::nameFor, reserved);
        return streams.passedOn()
                .map(stream -> receiver
                        + emitters.get(stream.name())
                        + stream.schema().names().stream()
                                .map(name -> "input." + getters.get(name))
                                .collect(joining(", ", "(", ")" + terminator)))
                .orElseGet(() -> streams.outputs().stream()
                        .map(stream -> comment + receiver + emitters.get(stream.name()) + "("
                                + String.join(", ", identified(stream.schema()).keySet()) + ")" + terminator)
                        .collect(joining("\n")));
    }

    private Map<String, Field> identified(Schema schema) {
        Map<String, Field> fields = new LinkedHashMap<>();
        SkeletonStreams.identifiers(schema.names(), Field::nameFor, reserved)
                .forEach((name, identifier) ->
                        fields.put(identifier, schema.field(name).orElseThrow()));
        return fields;
    }

    /** The item of a list, as a field. */
    static Field item(Field list) {
        Type.ListOf type = (Type.ListOf) list.type();
        return new Field(list.name(), type.item(), type.optional());
    }

    static String each(Map<String, Field> fields, BiFunction<String, Field, String> spelling) {
        return fields.entrySet().stream()
                .map(field -> spelling.apply(field.getKey(), field.getValue()))
                .collect(joining(", "));
    }

    /** A string literal in all three languages. */
    static String literal(String text) {
        return text.codePoints()
                .mapToObj(c -> c == '"' || c == '\\' || Character.isISOControl(c) || c == 0x2028 || c == 0x2029
                        ? String.format(Locale.ROOT, "\\u%04x", c)
                        : Character.toString(c))
                .collect(joining("", "\"", "\""));
    }
}
