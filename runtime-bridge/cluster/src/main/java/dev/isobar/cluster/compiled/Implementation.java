package dev.isobar.cluster.compiled;

import dev.isobar.cluster.compiled.SerializedObjects.Instance;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.generated.ComponentObject;

/**
 * The code behind a spout, a bolt or a custom grouping.
 *
 * @param className the innermost class, inside any of Storm's wrappers
 * @param setFields the fields that held a value when it was submitted
 * @param operations what a bolt of Trident or the Stream API does, in order
 */
public record Implementation(String className, Form form, List<String> setFields, List<String> operations) {
    private static final Pattern WRAPPER = Pattern.compile(
            "(java|org\\.apache\\.storm\\.topology)\\..*|\\[.*|dev\\.isobar\\.engine\\.own\\.Grouping\\w+");
    private static final Pattern FRAMEWORK = Pattern.compile(
            "java\\..*|\\[.*|org\\.apache\\.storm\\.(?!.*\\.builtin\\.|(trident\\.)?testing\\.|starter\\.).*");
    private static final int MOST_OBJECTS_SEARCHED = 200;

    /** The Storm API that the component was written with. */
    public enum Form {
        PLAIN,
        WINDOWED,
        STATEFUL,
        TRIDENT,
        STREAM_API
    }

    /** Empty where the topology names no class. */
    static Optional<Implementation> of(ComponentObject object) {
        if (object.is_set_java_object()) {
            return Optional.of(new Implementation(
                    object.get_java_object().get_full_class_name(), Form.PLAIN, List.of(), List.of()));
        }
        return object.is_set_serialized_java()
                ? of(SerializedObjects.read(object.get_serialized_java()))
                : Optional.empty();
    }

    static Optional<Implementation> of(List<Instance> objects) {
        List<String> wrappers = objects.stream()
                .map(object -> object.className)
                .takeWhile(WRAPPER.asMatchPredicate())
                .toList();
        return objects.stream().skip(wrappers.size()).findFirst().map(inner -> {
            Form form = form(inner.className, String.join(" ", wrappers));
            return new Implementation(inner.className, form, List.copyOf(inner.ownFields), operations(form, objects));
        });
    }

    public String simpleName() {
        return simple(className);
    }

    private static Form form(String className, String wrappers) {
        if (className.startsWith("org.apache.storm.trident.")) {
            return Form.TRIDENT;
        }
        if (className.startsWith("org.apache.storm.streams.")) {
            return Form.STREAM_API;
        }
        if (wrappers.contains("WindowedBoltExecutor")) {
            return Form.WINDOWED;
        }
        return wrappers.contains(".StatefulBoltExecutor") ? Form.STATEFUL : Form.PLAIN;
    }

    /**
     * A bolt of Trident or the Stream API holds the whole graph, and lists its own operations in the field {@code
     * nodes}.
     */
    private static List<String> operations(Form form, List<Instance> objects) {
        if (form != Form.TRIDENT && form != Form.STREAM_API) {
            return List.of();
        }
        Optional<Instance> nodes = objects.stream()
                .filter(object -> object.className.matches(".*\\.(SubtopologyBolt|ProcessorBoltDelegate)"))
                .findFirst()
                .flatMap(bolt -> bolt.field("nodes"));
        if (nodes.isEmpty()) {
            return objects.stream()
                    .filter(object -> object.className.endsWith(".TridentSpoutExecutor"))
                    .limit(1)
                    .flatMap(Implementation::userClass)
                    .toList();
        }
        List<String> steps = nodes.get().items(Instance.class).stream()
                .sorted(Comparator.comparing(
                        node -> node.fields.get("creationIndex") instanceof Long index ? index : 0L))
                .flatMap(node -> node.field("processor").stream())
                .flatMap(processor -> Stream.concat(
                                form == Form.TRIDENT ? userClass(processor) : Stream.empty(),
                                Stream.of(simple(processor.className).replaceFirst("(?<=.)Processor$", "")))
                        .limit(1))
                .toList();
        // Trident plans several steps for one aggregator.
        return form == Form.TRIDENT ? steps.stream().distinct().toList() : steps;
    }

    /** The nearest object that is not part of the framework: the function, the aggregator or the spout. */
    private static Stream<String> userClass(Instance start) {
        Set<Instance> seen = new HashSet<>(Set.of(start));
        Deque<Instance> open = new ArrayDeque<>(seen);
        while (!open.isEmpty() && seen.size() < MOST_OBJECTS_SEARCHED) {
            Instance next = open.remove();
            if (!FRAMEWORK.matcher(next.className).matches()) {
                return Stream.of(simple(next.className));
            }
            Stream.concat(next.fields.values().stream(), next.items.stream())
                    .filter(Instance.class::isInstance)
                    .map(Instance.class::cast)
                    .filter(seen::add)
                    .forEach(open::add);
        }
        return Stream.empty();
    }

    /** An anonymous class keeps the name of the class around it. */
    private static String simple(String className) {
        return className.replaceFirst("^.*\\.", "").replaceFirst("^.*\\$(?=\\D)", "");
    }
}
