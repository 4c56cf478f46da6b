package dev.isobar.compiler.assist;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Scope;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.isobar.api.Field;
import dev.isobar.compiler.assist.ClassNames.ClassName;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds what could stand where {@link #MARKER} does. */
final class Completer {
    /** Takes the place of the word at the caret, so that there is a name even straight after a dot. */
    static final String MARKER = "$caret";

    private static final int MOST_CLASSES = 40;
    private static final List<String> EXPRESSION_KEYWORDS =
            List.of("true", "false", "null", "new", "switch", "instanceof");
    private static final List<String> KEYWORDS = List.of("""
            abstract assert boolean break byte case catch char class continue default do double else enum extends false \
            final finally float for if implements import instanceof int interface long new null package private \
            protected public record return short static super switch synchronized this throw throws transient true try \
            var void volatile while yield""".split(" ", -1));
    private static final Set<String> NEVER_USEFUL = Set.of(
            "wait", "notify", "notifyAll", "finalize", "describeConstable", "resolveConstantDesc", "this", "super");

    private final TypedUnit unit;
    private final Declarations declarations;
    private final Optional<Schema> fields;
    private final String typed;
    private final ClassNames classNames;

    /** {@code fields} are those of an expression, and empty for a file. */
    Completer(TypedUnit unit, Optional<Schema> fields, String typed, ClassNames classNames) {
        this.unit = unit;
        this.declarations = new Declarations(unit);
        this.fields = fields;
        this.typed = typed;
        this.classNames = classNames;
    }

    /** Empty while the type before the dot is unknown. */
    Optional<List<Completion>> complete(boolean afterDot) {
        int at = unit.text().indexOf(MARKER);
        if (at < 0) {
            return Optional.empty();
        }
        TreePath path = unit.around(new TextRange(at, at + MARKER.length()));
        Tree tree = path.getLeaf();
        if (tree instanceof MemberSelectTree select) {
            return members(new TreePath(path, select.getExpression()), false);
        }
        if (tree instanceof MemberReferenceTree reference) {
            return members(new TreePath(path, reference.getQualifierExpression()), true);
        }
        boolean isNewName = tree instanceof VariableTree || tree instanceof MethodTree || tree instanceof ClassTree;
        return Optional.of(afterDot || isNewName ? List.of() : names(path));
    }

    private boolean fits(String name) {
        return !name.startsWith("$")
                && !name.startsWith("<")
                && !NEVER_USEFUL.contains(name)
                && Completion.matches(name, typed);
    }

    private Optional<List<Completion>> members(TreePath receiver, boolean isReference) {
        TypeMirror type = unit.trees().getTypeMirror(receiver);
        if (type != null && type.getKind() == TypeKind.ARRAY) {
            return Optional.of(words(List.of("length"), "int").toList());
        }
        Optional<DeclaredType> owner = declarations.classOf(receiver);
        if (owner.isEmpty()) {
            return Optional.of(inPackage(receiver.getLeaf() + ".")).filter(found -> !found.isEmpty());
        }
        boolean isClass = unit.element(receiver).orElse(null) instanceof TypeElement;
        boolean nameOnly = isReference || isInImport(receiver);
        Stream<Completion> members =
                declarations.members(owner.get(), unit.trees().getScope(receiver), this::fits).stream()
                        .filter(member ->
                                isReference ? member instanceof ExecutableElement : isStatic(member) == isClass)
                        .filter(member -> !isRecord(owner.get()) || member.getKind() == ElementKind.FIELD)
                        .filter(member -> !unit.task().getElements().isDeprecated(member))
                        .sorted(Comparator.comparing((Element member) ->
                                        Declarations.owner(member).toString().equals("java.lang.Object"))
                                .thenComparing(Completer::order))
                        .map(member -> completion(member, owner, nameOnly));
        Stream<Completion> more = isClass ? words(List.of(isReference ? "new" : "class"), "") : sum(owner.get());
        return Optional.of(Stream.concat(members, more).toList());
    }

    private static String order(Element member) {
        return member instanceof ExecutableElement method
                ? method.getSimpleName() + " "
                        + (char) ('0' + method.getParameters().size()) + method
                : member.getSimpleName().toString();
    }

    /** The class that stands for a record of the drawing has only its members. */
    private boolean isRecord(DeclaredType type) {
        return fields.isPresent() && type.asElement().getSimpleName().toString().startsWith("$");
    }

    /** Expressions give a stream of decimals or longs a method that Java lacks. */
    private Stream<Completion> sum(DeclaredType type) {
        Matcher stream = Pattern.compile("Stream<(BigDecimal|Long)>").matcher(declarations.spell(type));
        return fields.isPresent() && fits("sum") && stream.matches()
                ? Stream.of(new Completion("sum", "sum()", stream.group(1), "sum()", Optional.empty()))
                : Stream.empty();
    }

    private List<Completion> inPackage(String prefix) {
        Set<Completion> found = new TreeSet<>(Comparator.comparing(Completion::name));
        for (ClassName name : classNames.in(unit)) {
            if (name.qualified().startsWith(prefix)) {
                String rest = name.qualified().substring(prefix.length());
                int dot = rest.indexOf('.');
                if (dot >= 0 ? fits(rest.substring(0, dot)) : fits(rest) && name.isUsableIn(unit)) {
                    found.add(
                            dot >= 0
                                    ? Completion.of(rest.substring(0, dot), "package")
                                    : Completion.of(rest, name.packageName()));
                }
            }
        }
        return List.copyOf(found);
    }

    private List<Completion> names(TreePath path) {
        if (isInImport(path)) {
            return Stream.concat(inPackage("").stream(), classes(Map.of(), true))
                    .toList();
        }
        Scope scope = unit.trees().getScope(path);
        Map<String, Element> locals = new LinkedHashMap<>();
        Map<String, TypeElement> types = new LinkedHashMap<>();
        List<Completion> members = new ArrayList<>();
        for (Scope level = scope; level != null; level = level.getEnclosingScope()) {
            for (Element element : level.getLocalElements()) {
                String name = element.getSimpleName().toString();
                if (fits(name) && element instanceof TypeElement type) {
                    types.putIfAbsent(name, type);
                } else if (fits(name)) {
                    locals.putIfAbsent(element.toString(), element);
                }
            }
        }
        boolean inStatic = scope.getEnclosingMethod() != null && isStatic(scope.getEnclosingMethod());
        for (DeclaredType owner : Declarations.enclosing(scope)) {
            for (Element member : declarations.members(owner, scope, this::fits)) {
                if (member instanceof TypeElement type) {
                    types.put(type.getSimpleName().toString(), type);
                } else if (!inStatic || isStatic(member)) {
                    members.add(completion(member, Optional.of(owner), false));
                }
            }
            inStatic |= owner.asElement().getModifiers().contains(Modifier.STATIC);
        }
        members.sort(Comparator.comparing(Completion::label));
        fields.ifPresent(schema -> schema.names().forEach(locals::remove));
        Stream<Completion> values = Stream.of(
                        locals.values().stream().map(local -> completion(local, Optional.empty(), false)),
                        fields.stream().flatMap(this::ofExpression),
                        members.stream())
                .flatMap(part -> part);
        Stream<Completion> keywords =
                words(typed.isEmpty() ? List.of() : fields.isPresent() ? EXPRESSION_KEYWORDS : KEYWORDS, "");
        return Stream.of(wantsClass(path) ? Stream.<Completion>empty() : values, keywords, classes(types, false))
                .flatMap(part -> part)
                .distinct()
                .toList();
    }

    private Stream<Completion> ofExpression(Schema schema) {
        return Stream.concat(
                        schema.fields().stream()
                                .filter(field -> Field.isName(field.name()))
                                .map(field -> Completion.of(field.name(), field.typeLabel())),
                        Stream.of(new Completion("record", "record(members)", "record", "record(", Optional.empty())))
                .filter(completion -> Completion.matches(completion.name(), typed));
    }

    /** Only from a capital on, since there are thousands. */
    private Stream<Completion> classes(Map<String, TypeElement> visible, boolean qualified) {
        if (typed.isEmpty() || !Character.isUpperCase(typed.codePointAt(0))) {
            return Stream.empty();
        }
        Stream<Completion> nested = visible.values().stream()
                .filter(type -> type.getNestingKind().isNested())
                .map(type -> completion(type, Optional.empty(), true));
        Predicate<ClassName> isVisible = name -> visible.containsKey(name.simple())
                ? visible.get(name.simple()).getQualifiedName().contentEquals(name.qualified())
                : name.packageName().equals("java.lang") || name.packageName().equals(ImportLines.packageOf(unit));
        Stream<Completion> topLevel = classNames.in(unit).stream()
                .filter(name -> fits(name.simple()))
                .distinct()
                .collect(groupingBy(
                        name -> isVisible.test(name) ? Integer.MIN_VALUE : name.rank(), TreeMap::new, toList()))
                .values()
                .stream()
                .flatMap(equals -> equals.stream()
                        .sorted(Comparator.comparing(
                                        (ClassName name) -> name.simple().length())
                                .thenComparing(ClassName::qualified)))
                .sorted(Comparator.comparing(name -> !name.simple().equals(typed)))
                .filter(name -> name.isUsableIn(unit))
                .limit(MOST_CLASSES)
                .map(name -> {
                    boolean asItIs = !qualified && isVisible.test(name);
                    boolean canImport =
                            !qualified && !asItIs && fields.isEmpty() && !visible.containsKey(name.simple());
                    return new Completion(
                            name.simple(),
                            name.simple(),
                            name.packageName(),
                            asItIs || canImport ? name.simple() : name.qualified(),
                            canImport
                                    ? Optional.of(ImportLines.adding(unit, List.of(name.qualified())))
                                    : Optional.empty());
                });
        return Stream.concat(nested, topLevel);
    }

    private Stream<Completion> words(List<String> words, String detail) {
        return words.stream().filter(word -> word.startsWith(typed)).map(word -> Completion.of(word, detail));
    }

    private Completion completion(Element element, Optional<DeclaredType> owner, boolean nameOnly) {
        String name = element.getSimpleName().toString();
        if (element instanceof ExecutableElement method) {
            List<String> parameters = declarations.parameters(method, owner);
            return new Completion(
                    name,
                    name + "(" + String.join(", ", parameters) + ")",
                    declarations.result(method, owner),
                    name + (nameOnly ? "" : parameters.isEmpty() ? "()" : "("),
                    Optional.empty());
        }
        return Completion.of(
                name,
                element instanceof TypeElement
                        ? Declarations.owner(element).getSimpleName().toString()
                        : declarations.spell(declarations.typeOf(element, owner)));
    }

    private static boolean isStatic(Element element) {
        return element.getModifiers().contains(Modifier.STATIC) || element instanceof TypeElement;
    }

    private static boolean isInImport(TreePath path) {
        return Stream.iterate(path, Objects::nonNull, TreePath::getParentPath)
                .anyMatch(step -> step.getLeaf() instanceof ImportTree);
    }

    private static boolean wantsClass(TreePath path) {
        Tree tree = path.getLeaf();
        Tree parent = path.getParentPath() == null ? tree : path.getParentPath().getLeaf();
        return (parent instanceof NewClassTree creation && tree.equals(creation.getIdentifier()))
                || (parent instanceof VariableTree variable && tree.equals(variable.getType()))
                || parent instanceof ParameterizedTypeTree
                || parent instanceof ClassTree
                || parent instanceof MethodTree;
    }
}
