package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.schema.Schema;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What could come next in an expression: a field, a common class, or a method of what stands before the dot. */
public final class Completions {
    private static final List<Class<?>> CLASSES = List.of(
            Math.class,
            String.class,
            Long.class,
            Double.class,
            Instant.class,
            Duration.class,
            Objects.class,
            List.class,
            Set.class);
    private static final Set<String> NEVER_USEFUL =
            Set.of("wait", "notify", "notifyAll", "getClass", "describeConstable", "resolveConstantDesc");

    /**
     * One suggestion: {@code insert} replaces the text from {@code from} to the caret.
     *
     * @param label as the list shows it, such as {@code startsWith(String)}
     * @param type of its value
     */
    public record Completion(int from, String insert, String label, String type) {}

    private record Receiver(Class<?> type, boolean isClass) {}

    private Completions() {}

    public static List<Completion> at(String text, int caret, Schema scope) {
        int from = startOfName(text, caret);
        String unescaped = text.substring(0, from).replace("\\\"", "");
        boolean inString = unescaped.chars().filter(c -> c == '"').count() % 2 == 1;
        if (inString) {
            return List.of();
        }
        String typed = text.substring(from, caret).toLowerCase(Locale.ROOT);
        Stream<Completion> all = from > 0 && text.charAt(from - 1) == '.'
                ? receiver(text, from - 1, scope).stream()
                        .flatMap(Completions::methods)
                        .map(method -> completion(from, method))
                : Stream.concat(
                        scope.fields().stream()
                                .map(field -> new Completion(from, field.name(), field.name(), field.typeLabel())),
                        CLASSES.stream()
                                .filter(type -> !typed.isEmpty())
                                .map(type -> new Completion(
                                        from, type.getSimpleName() + ".", type.getSimpleName(), "class")));
        return all.filter(completion ->
                        completion.insert().toLowerCase(Locale.ROOT).startsWith(typed))
                .distinct()
                .toList();
    }

    /** The type of the name, literal or call that ends at {@code end}. */
    private static Optional<Receiver> receiver(String text, int end, Schema scope) {
        if (end > 0 && text.charAt(end - 1) == '"') {
            return Optional.of(new Receiver(String.class, false));
        }
        int nameEnd = end;
        for (int depth = 0; nameEnd > 0 && (depth > 0 || (nameEnd == end && text.charAt(end - 1) == ')')); nameEnd--) {
            depth += text.charAt(nameEnd - 1) == ')' ? 1 : text.charAt(nameEnd - 1) == '(' ? -1 : 0;
        }
        int start = startOfName(text, nameEnd);
        String name = text.substring(start, nameEnd);
        if (start > 0 && text.charAt(start - 1) == '.') {
            return receiver(text, start - 1, scope).stream()
                    .flatMap(Completions::methods)
                    .filter(method -> method.getName().equals(name))
                    .findFirst()
                    .map(method -> new Receiver(method.getReturnType(), false));
        }
        return scope.field(name)
                .map(field -> new Receiver(field.javaType(), false))
                .or(() -> CLASSES.stream()
                        .filter(type -> type.getSimpleName().equals(name))
                        .findFirst()
                        .map(type -> new Receiver(type, true)));
    }

    private static Stream<Method> methods(Receiver receiver) {
        return Stream.of(receiver.type().getMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()) == receiver.isClass() && !method.isBridge())
                .filter(method ->
                        !method.isAnnotationPresent(Deprecated.class) && !NEVER_USEFUL.contains(method.getName()))
                .sorted(Comparator.comparing(Method::getName)
                        .thenComparing(Method::getParameterCount)
                        .thenComparing(Method::toString));
    }

    private static Completion completion(int from, Method method) {
        String parameters =
                Stream.of(method.getParameterTypes()).map(Class::getSimpleName).collect(joining(", "));
        return new Completion(
                from,
                method.getName() + (parameters.isEmpty() ? "()" : "("),
                method.getName() + "(" + parameters + ")",
                method.getReturnType().getSimpleName());
    }

    private static int startOfName(String text, int end) {
        int start = end;
        while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }
}
