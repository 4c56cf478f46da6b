package dev.isobar.compiler.skeleton;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Skeletons of a source, a step, a keyed step and a sink on Isobar's API. */
record HostedSkeleton(JavaSkeleton java, ComponentType type, Values values, SkeletonStreams streams) {
    /** Identifiers that the base classes use, which a field must not shadow. */
    private static final String RESERVED = "row split position Arrays ONLY_SPLIT";

    Skeleton write() {
        Map<String, String> parts = new HashMap<>(java.nameParts());
        parts.put("getters", JavaSkeleton.gettersByName(streams.input(), RESERVED));
        parts.put("fields", list(defaultFields().names()));
        if (type.host() == EngineHost.SOURCE) {
            addSource(parts);
        } else if (type.host() == EngineHost.SINK) {
            addSink(parts);
        } else {
            addStep(parts);
        }
        if (type.host() == EngineHost.KEYED_STEP) {
            addKey(parts);
        }
        return java.write(type.about().id(), parts);
    }

    private void addSource(Map<String, String> parts) {
        String positions = values.text(JavaSourceType.POSITIONS);
        String parameters = JavaSkeleton.parameters(defaultFields(), RESERVED);
        String more = parameters.isEmpty() ? "" : ", " + parameters;
        // An invalid choice is reported by the checks, and treated as none here.
        String kind = JavaSourceType.POSITIONS.choices().contains(positions) ? positions : "none";
        parts.put("positions", kind.toUpperCase(Locale.ROOT));
        Map<String, String> emit =
                Map.of("parameters", parameters, "moreParameters", more, "values", row(defaultFields()));
        parts.put("positioned", SkeletonTemplate.fill("java-source-" + kind, emit));
        parts.put("members", kind.equals("none") ? "" : "private long position;\n\n");
        parts.put(
                "start",
                switch (kind) {
                    case "numbered" ->
                        "// Open the input here, and go on from this record.\nposition = start.only().position();";
                    case "splits" -> """
                    // Open this task's splits here, and go on from their offsets.
                    Offset next = start.offsets().getOrDefault("main", new Offset(0, ""));
                    position = next.position();
                    declare(task.index() == 0 ? java.util.List.of(new Split("main", next, true)) : java.util.List.of());""";
                    default -> "// Open the input here.";
                });
        String example = switch (kind) {
            case "numbered" -> "position++" + more;
            case "splits" -> "\"main\", position++" + more;
            default -> parameters;
        };
        parts.put("example", "// emit(" + example + ");" + (type.isFinite(values) ? "\nend();" : ""));
    }

    private void addSink(Map<String, String> parts) {
        boolean transactional = values.flag(JavaSinkType.TRANSACTIONAL);
        List<String> key = values.names(JavaSinkType.KEY);
        parts.put("key", key.isEmpty() ? "Optional.empty()" : "Optional.of(" + list(key) + ")");
        parts.put(
                "writing", SkeletonTemplate.fill(transactional ? "java-sink-transactional" : "java-sink-plain", parts));
        parts.put("transactions", transactional ? SkeletonTemplate.fill("java-sink-transactions", parts) : "");
    }

    private void addStep(Map<String, String> parts) {
        Map<String, String> emitters = streams.emitters("emit", false);
        parts.put("example", JavaSkeleton.example(streams, RESERVED));
        parts.put(
                "emitters",
                streams.outputs().stream()
                        .map(stream -> "\nprotected final void %s(%s) {\n    this.out.emit(%s, %s);\n}\n"
                                .formatted(
                                        requireNonNull(emitters.get(stream.name())),
                                        JavaSkeleton.parameters(stream.schema(), RESERVED),
                                        JavaText.literal(stream.name()),
                                        row(stream.schema())))
                        .collect(joining()));
        parts.put(
                "streams",
                streams.outputs().stream()
                        .filter(stream -> !stream.name().equals(ComponentType.DEFAULT_STREAM))
                        .map(stream -> "Map.entry(" + JavaText.literal(stream.name()) + ", "
                                + list(stream.schema().names()) + ")")
                        .collect(joining(", ", "Map.ofEntries(", ")")));
    }

    private void addKey(Map<String, String> parts) {
        List<String> names = values.names(JavaKeyedStepType.KEY);
        Schema key = new Schema(names.stream()
                .distinct()
                .map(name -> streams.input().field(name).orElse(new Field(name, Type.OBJECT, true)))
                .toList());
        parts.put("key", list(names));
        parts.put(
                "keyGetters",
                JavaSkeleton.getters(key, RESERVED, field -> "values.get(" + names.indexOf(field.name()) + ")")
                        .strip());
        String time = JavaSkeleton.names(streams.input(), RESERVED).get(values.text(JavaKeyedStepType.TIME));
        parts.put(
                "timer",
                time == null
                        ? "// With an event time on the card, state().setTimer(time) has onTimer() called then."
                        : "if (seen == null) {\n    state().setTimer(input." + time + "().plusSeconds(3600));\n}");
    }

    private Schema defaultFields() {
        return type.output(streams.input(), values);
    }

    /** The array is spelled out, since a lone null or array would otherwise be taken for it. */
    private static String row(Schema fields) {
        return "Arrays.asList(new Object[] {"
                + String.join(", ", JavaSkeleton.names(fields, RESERVED).values()) + "})";
    }

    private static String list(List<String> names) {
        return names.stream().map(JavaText::literal).collect(joining(", ", "List.of(", ")"));
    }
}
