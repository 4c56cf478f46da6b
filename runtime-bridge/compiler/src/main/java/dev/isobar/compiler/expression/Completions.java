package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What could come next in an expression: a field, a function, a common class, or a member or method of what stands before the dot. */
public final class Completions {
    private static final List<Class<?>> CLASSES = List.of(
            Math.class,
            String.class,
            Long.class,
            Double.class,
            BigDecimal.class,
            RoundingMode.class,
            Bytes.class,
            LocalDate.class,
            ZoneId.class,
            Instant.class,
            Duration.class,
            Objects.class,
            List.class,
            Set.class);
    private static final List<Completion> FUNCTIONS = List.of(
            new Completion(0, "round(", "round(number, places)", "decimal"),
            new Completion(0, "decimal(", "decimal(number or text)", "decimal"),
            new Completion(0, "record(", "record(members)", "record"));
    private static final Pattern LAMBDA = Pattern.compile("\\(\\s*\\(?(\\p{javaJavaIdentifierPart}+)\\)?\\s*->");
    private static final Set<String> NEVER_USEFUL =
            Set.of("wait", "notify", "notifyAll", "getClass", "describeConstable", "resolveConstantDesc");

    /**
     * One suggestion: {@code insert} replaces the text from {@code from} to the caret.
     *
     * @param label as the list shows it, such as {@code startsWith(String)}
     * @param type of its value
     */
    public record Completion(int from, String insert, String label, String type) {}

    /**
     * What stands before a dot.
     *
     * @param content a record's own type, or that of the items of a list, a stream or an optional, where it is known
     */
    private record Receiver(Class<?> type, boolean isClass, Optional<Type> content) {
        static Receiver of(Type type, boolean boxed) {
            return new Receiver(
                    type.javaType(boxed),
                    false,
                    type instanceof Type.ListOf list
                            ? Optional.of(list.item())
                            : Optional.of(type).filter(Type.RecordOf.class::isInstance));
        }

        List<Field> members() {
            return type == Row.class && content.orElse(null) instanceof Type.RecordOf record
                    ? record.fields()
                    : List.of();
        }

        /** What one of its methods gives. */
        Receiver result(Method method) {
            java.lang.reflect.Type result = method.getGenericReturnType();
            if (isItem(result) && content.isPresent()) {
                return of(content.get(), true);
            }
            boolean hasSameItems =
                    result instanceof ParameterizedType generic && isItem(generic.getActualTypeArguments()[0]);
            return new Receiver(method.getReturnType(), false, content.filter(item -> hasSameItems));
        }

        private static boolean isItem(java.lang.reflect.Type type) {
            return type instanceof TypeVariable<?> variable && variable.getGenericDeclaration() instanceof Class;
        }
    }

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
                        .flatMap(receiver -> Stream.concat(
                                receiver.members().stream().map(member -> completion(from, member)),
                                Stream.concat(
                                        constants(from, receiver),
                                        methods(receiver).map(method -> completion(from, method)))))
                : Stream.concat(
                        scope.fields().stream().map(field -> completion(from, field)),
                        typed.isEmpty() ? Stream.empty() : functionsAndClasses(from));
        return all.filter(completion ->
                        completion.insert().toLowerCase(Locale.ROOT).startsWith(typed))
                .distinct()
                .toList();
    }

    private static Stream<Completion> functionsAndClasses(int from) {
        return Stream.concat(
                FUNCTIONS.stream()
                        .map(function -> new Completion(from, function.insert(), function.label(), function.type())),
                CLASSES.stream()
                        .map(type -> new Completion(from, type.getSimpleName() + ".", type.getSimpleName(), "class")));
    }

    /** The type of the name, literal or call that ends at {@code end}. */
    private static Optional<Receiver> receiver(String text, int end, Schema scope) {
        if (end > 0 && text.charAt(end - 1) == '"') {
            return Optional.of(Receiver.of(Type.STRING, false));
        }
        int nameEnd = end;
        for (int depth = 0; nameEnd > 0 && (depth > 0 || (nameEnd == end && text.charAt(end - 1) == ')')); nameEnd--) {
            depth += text.charAt(nameEnd - 1) == ')' ? 1 : text.charAt(nameEnd - 1) == '(' ? -1 : 0;
        }
        int start = startOfName(text, nameEnd);
        String name = text.substring(start, nameEnd);
        boolean isCall = nameEnd < end;
        if (start > 0 && text.charAt(start - 1) == '.') {
            return receiver(text, start - 1, scope)
                    .flatMap(owner -> isCall
                            ? methods(owner)
                                    .filter(method -> method.getName().equals(name))
                                    .findFirst()
                                    .map(owner::result)
                            : new Schema(owner.members())
                                    .field(name)
                                    .map(member -> Receiver.of(member.type(), member.optional())));
        }
        if (isCall) {
            return Optional.of(Receiver.of(Type.DECIMAL, false)).filter(decimal -> name.matches("round|decimal"));
        }
        return scope.field(name)
                .map(field -> Receiver.of(field.type(), field.optional()))
                .or(() -> lambdaParameter(text.substring(0, start), name, scope))
                .or(() -> CLASSES.stream()
                        .filter(type -> type.getSimpleName().equals(name))
                        .findFirst()
                        .map(type -> new Receiver(type, true, Optional.empty())));
    }

    /** The {@code item} of {@code items.stream().filter(item ->}, which is one of the items of the call's receiver. */
    private static Optional<Receiver> lambdaParameter(String before, String name, Schema scope) {
        return LAMBDA.matcher(before)
                .results()
                .filter(lambda -> lambda.group(1).equals(name))
                .reduce((earlier, later) -> later)
                .map(lambda -> startOfName(before, lambda.start()) - 1)
                .filter(dot -> dot > 0 && before.charAt(dot) == '.')
                .flatMap(dot -> receiver(before, dot, scope))
                .flatMap(Receiver::content)
                .map(item -> Receiver.of(item, true));
    }

    /** Such as {@code RoundingMode.HALF_EVEN}. */
    private static Stream<Completion> constants(int from, Receiver receiver) {
        return Stream.of(receiver.type().getFields())
                .filter(constant -> receiver.isClass() && !constant.isAnnotationPresent(Deprecated.class))
                .map(constant -> new Completion(
                        from,
                        constant.getName(),
                        constant.getName(),
                        constant.getType().getSimpleName()));
    }

    private static Stream<Method> methods(Receiver receiver) {
        return Stream.of(receiver.type().getMethods())
                // A record is a Row only in generated code.
                .filter(method -> receiver.type() != Row.class)
                .filter(method -> Modifier.isStatic(method.getModifiers()) == receiver.isClass() && !method.isBridge())
                .filter(method ->
                        !method.isAnnotationPresent(Deprecated.class) && !NEVER_USEFUL.contains(method.getName()))
                .sorted(Comparator.comparing(Method::getName)
                        .thenComparing(Method::getParameterCount)
                        .thenComparing(Method::toString));
    }

    private static Completion completion(int from, Field field) {
        return new Completion(from, field.name(), field.name(), field.typeLabel());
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
