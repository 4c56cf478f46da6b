package dev.isobar.compiler.assist;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.Scope;
import com.sun.source.util.TreePath;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.Types;

/** Finds a type's members, and spells them as a reader would write them. */
record Declarations(TypedUnit unit) {
    private static final Pattern PACKAGE = Pattern.compile("(?<![\\w.$])(?:[a-z][\\w]*\\.)+(?=\\p{Lu})");
    private static final Pattern NOISE = Pattern.compile("capture#\\d+ of |@[\\w.]+ ");
    private static final int LONGEST_COMMENT = 400;

    /** The class whose members follow a dot after this tree. Empty for a primitive, an array and an unknown type. */
    Optional<DeclaredType> classOf(TreePath path) {
        TypeMirror type = unit.trees().getTypeMirror(path);
        while (type instanceof TypeVariable variable && type.getKind() == TypeKind.TYPEVAR) {
            type = variable.getUpperBound();
        }
        if (type instanceof IntersectionType both && type.getKind() == TypeKind.INTERSECTION) {
            type = both.getBounds().get(0);
        }
        return type != null && type.getKind() == TypeKind.DECLARED
                ? Optional.of((DeclaredType) type)
                : Optional.empty();
    }

    /** Those that the code in {@code scope} may use, without the methods that others among them override. */
    List<Element> members(DeclaredType owner, Scope scope, Predicate<String> named) {
        Map<String, Element> members = new LinkedHashMap<>();
        for (Element member : unit.task().getElements().getAllMembers((TypeElement) owner.asElement())) {
            if (named.test(member.getSimpleName().toString()) && unit.trees().isAccessible(scope, member, owner)) {
                String key = member instanceof ExecutableElement method
                        ? method.getSimpleName() + ""
                                + ((ExecutableType) typeOf(member, Optional.of(owner)))
                                        .getParameterTypes().stream()
                                                .map(unit.task().getTypes()::erasure)
                                                .toList()
                        : member.getSimpleName().toString();
                members.merge(key, member, (earlier, later) -> isNearer(later, earlier) ? later : earlier);
            }
        }
        return List.copyOf(members.values());
    }

    static Element owner(Element member) {
        return requireNonNull(member.getEnclosingElement());
    }

    private boolean isNearer(Element one, Element other) {
        Types types = unit.task().getTypes();
        return types.isSubtype(
                types.erasure(owner(one).asType()), types.erasure(owner(other).asType()));
    }

    /** The classes that the code in a scope is in, the innermost first. */
    static List<DeclaredType> enclosing(Scope scope) {
        return Stream.<Element>iterate(scope.getEnclosingClass(), Objects::nonNull, Element::getEnclosingElement)
                .filter(element ->
                        element instanceof TypeElement && element.asType().getKind() == TypeKind.DECLARED)
                .map(type -> (DeclaredType) type.asType())
                .toList();
    }

    /** With the owner's type arguments filled in. */
    TypeMirror typeOf(Element member, Optional<DeclaredType> owner) {
        Types types = unit.task().getTypes();
        return owner.filter(type -> member.getEnclosingElement() instanceof TypeElement declaring
                        && types.isSubtype(types.erasure(type), types.erasure(declaring.asType())))
                .map(type -> types.asMemberOf(type, member))
                .orElseGet(member::asType);
    }

    String spell(TypeMirror type) {
        String plain = NOISE.matcher(type.toString()).replaceAll("");
        return unit.spelling().apply(PACKAGE.matcher(plain).replaceAll("").replaceAll(",(?! )", ", "));
    }

    /** Each with its name, where the class file has kept that. */
    List<String> parameters(ExecutableElement method, Optional<DeclaredType> owner) {
        List<? extends TypeMirror> types = ((ExecutableType) typeOf(method, owner)).getParameterTypes();
        List<String> parameters = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            String type = spell(types.get(i));
            String name = method.getParameters().get(i).getSimpleName().toString();
            parameters.add((method.isVarArgs() && i == types.size() - 1 ? type.replaceFirst("\\[]$", "...") : type)
                    + (name.matches("arg\\d+") ? "" : " " + name));
        }
        return parameters;
    }

    String result(ExecutableElement method, Optional<DeclaredType> owner) {
        return spell(((ExecutableType) typeOf(method, owner)).getReturnType());
    }

    /** With the parameter marked that takes the argument of this index. */
    CallSignature signature(ExecutableElement method, Optional<DeclaredType> owner, int argument) {
        List<String> parameters = parameters(method, owner);
        String head = method.getKind() == ElementKind.CONSTRUCTOR
                ? owner(method).getSimpleName() + "("
                : result(method, owner) + " " + method.getSimpleName() + "(";
        String thrown = method.getThrownTypes().stream().map(this::spell).collect(joining(", "));
        String label = head + String.join(", ", parameters) + ")" + (thrown.isEmpty() ? "" : " throws " + thrown);
        int index = method.isVarArgs() ? Math.min(argument, parameters.size() - 1) : argument;
        if (index >= parameters.size()) {
            return new CallSignature(label, new TextRange(0, 0));
        }
        int start = head.length()
                + parameters.stream()
                        .limit(index)
                        .mapToInt(before -> before.length() + ", ".length())
                        .sum();
        return new CallSignature(
                label, new TextRange(start, start + parameters.get(index).length()));
    }

    /** Its declaration, and the start of its comment where the project has its source. */
    String describe(Element element, Optional<DeclaredType> owner) {
        String declaration;
        if (element instanceof ExecutableElement method) {
            declaration = signature(method, owner, 0).label();
        } else if (element instanceof QualifiedNameable named) {
            declaration = element.getKind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " "
                    + named.getQualifiedName();
        } else {
            declaration = spell(typeOf(element, owner)) + " " + element.getSimpleName();
        }
        String comment = Objects.toString(unit.task().getElements().getDocComment(element), "")
                .replaceAll("(?sm)^\\s*@.*", "")
                .replaceAll("\\{@\\w+ #?([^}]*)}", "$1")
                .replaceAll("\\s+", " ")
                .strip();
        return (declaration + "\n"
                        + (comment.length() > LONGEST_COMMENT ? comment.substring(0, LONGEST_COMMENT) + "…" : comment))
                .strip();
    }
}
