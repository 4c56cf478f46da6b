package dev.isobar.compiler.classes;

import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.own.JavaStepType;
import dev.isobar.model.own.JavaType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The classes that one javac task can see. */
public record ClassIndex(Elements elements, Types types) {

    /** A nested class can be named with a dot or, as in Flux, with a dollar. */
    Optional<TypeElement> find(String name) {
        return Optional.ofNullable(elements.getTypeElement(name))
                .or(() -> Optional.ofNullable(elements.getTypeElement(name.replace('$', '.'))));
    }

    /** With a dollar before the name of a nested class. */
    String binaryName(TypeElement type) {
        return elements.getBinaryName(type).toString();
    }

    /** The names of the parameters of each public constructor. None for a class that it cannot see. */
    public List<List<String>> constructorParameters(String className) {
        return find(className).stream()
                .flatMap(type -> constructors(type).stream())
                .map(constructor -> constructor.getParameters().stream()
                        .map(parameter -> parameter.getSimpleName().toString())
                        .toList())
                .toList();
    }

    public boolean has(String name) {
        return find(name).isPresent();
    }

    boolean isA(TypeMirror type, String className) {
        return find(className)
                .filter(other -> types.isAssignable(types.erasure(type), types.erasure(other.asType())))
                .isPresent();
    }

    /** Whether a parameter of this type takes an instance of that class. */
    boolean takes(TypeMirror type, String className) {
        return find(className)
                .filter(other -> types.isAssignable(types.erasure(other.asType()), types.erasure(type)))
                .isPresent();
    }

    /** The most specific type of card that a class can be drawn as, if any. */
    Optional<ClassType> kindOf(TypeMirror type) {
        return Stream.<ClassType>of(
                        JavaSourceType.TYPE,
                        JavaKeyedStepType.TYPE,
                        JavaStepType.TYPE,
                        JavaSinkType.TYPE,
                        JavaType.SPOUT,
                        JavaType.WINDOWED_BOLT,
                        JavaType.STATEFUL_BOLT,
                        JavaType.BOLT)
                .filter(kind -> fits(type, kind))
                .findFirst();
    }

    boolean fits(TypeMirror type, ClassType kind) {
        return kind.interfaces().stream().anyMatch(name -> isA(type, name));
    }

    static boolean isPublic(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                && (!(element.getEnclosingElement() instanceof TypeElement outer)
                        || !element.getKind().isClass()
                        || isPublic(outer));
    }

    /** None for a class that cannot be made with a plain {@code new}. */
    List<ExecutableElement> constructors(TypeElement type) {
        boolean inner = type.getNestingKind().isNested() && !isStatic(type);
        return inner || type.getModifiers().contains(Modifier.ABSTRACT)
                ? List.of()
                : ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        .filter(ClassIndex::isPublic)
                        .toList();
    }

    /** Its public methods and fields, inherited ones too. */
    List<Element> members(TypeElement type) {
        return elements.getAllMembers(type).stream()
                .filter(member -> member.getKind() == ElementKind.METHOD || member.getKind() == ElementKind.FIELD)
                .filter(ClassIndex::isPublic)
                .<Element>map(member -> member)
                .toList();
    }

    static boolean isStatic(Element element) {
        return element.getModifiers().contains(Modifier.STATIC);
    }

    /** What a constructor, a method or a field of {@code owner} takes. */
    List<TypeMirror> parameters(TypeElement owner, Element member) {
        TypeMirror type = types.asMemberOf((DeclaredType) owner.asType(), member);
        return type instanceof ExecutableType method ? List.copyOf(method.getParameterTypes()) : List.of(type);
    }

    /** As Java source, with no type arguments. */
    String source(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        if (erased instanceof ArrayType array) {
            return source(array.getComponentType()) + "[]";
        }
        return types.asElement(erased) instanceof TypeElement named
                ? named.getQualifiedName().toString()
                : erased.getKind().name().toLowerCase(Locale.ROOT);
    }

    MemberSignature signature(TypeElement owner, Element member) {
        List<? extends Element> names =
                member instanceof ExecutableElement method ? method.getParameters() : List.of(member);
        List<TypeMirror> taken = parameters(owner, member);
        return new MemberSignature(
                (member.getKind() == ElementKind.CONSTRUCTOR ? owner : member)
                        .getSimpleName()
                        .toString(),
                IntStream.range(0, taken.size())
                        .mapToObj(i -> new MemberSignature.Parameter(
                                names.get(i).getSimpleName().toString(),
                                source(taken.get(i)).replaceFirst(".*\\.", "")))
                        .toList());
    }

    /** Describes the class, if it is a component with a public constructor. */
    public Optional<FoundClass> component(String name, String home) {
        return find(name)
                .filter(type -> isPublic(type) && !constructors(type).isEmpty())
                .flatMap(type -> kindOf(type.asType()).map(kind -> describe(type, kind, home)));
    }

    private FoundClass describe(TypeElement type, ClassType kind, String home) {
        List<MemberSignature> constructors = constructors(type).stream()
                .map(constructor -> signature(type, constructor))
                .sorted(Comparator.comparing(signature -> signature.parameters().size()))
                .toList();
        List<MemberSignature> setters = members(type).stream()
                .filter(member -> member.getKind() == ElementKind.METHOD && !isStatic(member))
                .map(method -> signature(type, method))
                .filter(method -> !method.setterName().equals(method.name()))
                .sorted(Comparator.comparing(MemberSignature::setterName))
                .toList();
        return new FoundClass(type.getQualifiedName().toString(), kind, home, constructors, setters);
    }
}
