package dev.isobar.compiler.assist;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Scope;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.isobar.api.Field;
import dev.isobar.compiler.assist.JavaTokens.Token;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/** A name in the text, with what javac knows of it. */
record NameUse(SourceText source, TypedUnit unit, TreePath path, String name) {
    /** Empty if rewriting an expression has dropped the name. */
    static Optional<NameUse> of(SourceText source, String text, TypedUnit unit, Token name) {
        return name.range()
                .follow(text, unit.text())
                .map(range -> new NameUse(source, unit, unit.around(range), name.text()));
    }

    Optional<String> describe() {
        return element()
                .map(element -> field(element)
                        .map(field -> field.name() + ": " + field.typeLabel())
                        .orElseGet(() -> new Declarations(unit).describe(element, receiver())));
    }

    Optional<NameDefinition> definition() {
        return element().map(this::definitionOf);
    }

    private NameDefinition definitionOf(Element element) {
        if (field(element).isPresent()) {
            return new NameDefinition.OfField(name);
        }
        // What javac adds, such as a record's accessor or a default constructor, leads to its class.
        TreePath declared = Stream.iterate(element, Objects::nonNull, Element::getEnclosingElement)
                .takeWhile(owner -> !(owner instanceof PackageElement))
                .map(unit.trees()::getPath)
                .filter(found -> found != null
                        && unit.trees().getSourcePositions().getEndPosition(found.getCompilationUnit(), found.getLeaf())
                                >= 0)
                .findFirst()
                .orElse(null);
        if (declared == null) {
            return new NameDefinition.Outside(
                    String.valueOf(element instanceof QualifiedNameable ? element : element.getEnclosingElement()));
        }
        CompilationUnitTree file = declared.getCompilationUnit();
        int start = startOfName(declared);
        if (!file.equals(unit.tree())) {
            return new NameDefinition.InFile(Path.of(file.getSourceFile().toUri()), (int)
                    file.getLineMap().getLineNumber(start));
        }
        if (start < unit.offset()) {
            return ofOwner().orElse(new NameDefinition.Outside("Isobar"));
        }
        TextRange range = new TextRange(start, start + name.length())
                .moved(-unit.offset())
                .within(unit.text());
        return new NameDefinition.Here(range.follow(unit.text(), source.text())
                .orElse(range)
                .within(source.text())
                .start());
    }

    /** A member of a record is defined where the field is that holds the record. */
    private Optional<NameDefinition> ofOwner() {
        TreePath root = path;
        while (root.getLeaf() instanceof MemberSelectTree || root.getLeaf() instanceof MethodInvocationTree) {
            root = new TreePath(
                    root,
                    root.getLeaf() instanceof MemberSelectTree select
                            ? select.getExpression()
                            : ((MethodInvocationTree) root.getLeaf()).getMethodSelect());
        }
        NameUse owner = new NameUse(source, unit, root, root.getLeaf().toString());
        return root.equals(path) ? Optional.empty() : owner.definition();
    }

    /** The name comes after a declaration's annotations, which may have lines of their own. */
    private int startOfName(TreePath declared) {
        SourcePositions positions = unit.trees().getSourcePositions();
        CompilationUnitTree file = declared.getCompilationUnit();
        int start = (int) positions.getStartPosition(file, declared.getLeaf());
        int end = (int) positions.getEndPosition(file, declared.getLeaf());
        try {
            return JavaTokens.code(file.getSourceFile()
                            .getCharContent(true)
                            .subSequence(start, end)
                            .toString())
                    .stream()
                    .filter(token -> token.is(name))
                    .findFirst()
                    .map(token -> start + token.start())
                    .orElse(start);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The methods or constructors that a call of this name could mean, with those first that have such an argument. */
    Optional<List<CallSignature>> signatures(int argument) {
        Declarations declarations = new Declarations(unit);
        Scope scope = unit.trees().getScope(path);
        boolean isClass = unit.element(path).orElse(null) instanceof TypeElement;
        List<DeclaredType> owners;
        if (isClass) {
            owners = unit.element(path).map(type -> (DeclaredType) type.asType()).stream()
                    .toList();
        } else {
            owners = path.getLeaf() instanceof MemberSelectTree
                    ? receiver().stream().toList()
                    : Declarations.enclosing(scope);
        }
        Stream<CallSignature> members = owners.stream()
                .flatMap(owner -> ElementFilter.typesIn(List.of(owner.asElement())).stream()
                        .<ExecutableElement>flatMap(type -> isClass
                                ? ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                                        .filter(constructor -> unit.trees().isAccessible(scope, constructor, owner))
                                : ElementFilter.methodsIn(declarations.members(owner, scope, name::equals)).stream())
                        .sorted(Comparator.comparing(
                                method -> method.getParameters().size()))
                        .map(method -> declarations.signature(method, Optional.of(owner), argument)));
        Stream<CallSignature> imported = owners.isEmpty() || !(path.getLeaf() instanceof IdentifierTree)
                ? Stream.empty()
                : Stream.iterate(scope, Objects::nonNull, Scope::getEnclosingScope)
                        .<Element>flatMap(level ->
                                StreamSupport.stream(level.getLocalElements().spliterator(), false))
                        .filter(element -> element instanceof ExecutableElement
                                && element.getSimpleName().contentEquals(name))
                        .map(method -> declarations.signature((ExecutableElement) method, Optional.empty(), argument));
        return Optional.of(Stream.concat(members, imported)
                        .distinct()
                        .sorted(Comparator.comparing(
                                signature -> signature.argument().end() == 0))
                        .toList())
                .filter(found -> !found.isEmpty());
    }

    /** Empty for a keyword, whose tree may stand for something else. */
    private Optional<Element> element() {
        return unit.element(path)
                .filter(found -> (found.getKind() == ElementKind.CONSTRUCTOR ? Declarations.owner(found) : found)
                        .getSimpleName()
                        .contentEquals(name));
    }

    private Optional<Field> field(Element element) {
        return source instanceof SourceText.OfExpression expression && element.getKind() == ElementKind.LOCAL_VARIABLE
                ? expression.context().scope().field(name)
                : Optional.empty();
    }

    private Optional<DeclaredType> receiver() {
        return path.getLeaf() instanceof MemberSelectTree select
                ? new Declarations(unit).classOf(new TreePath(path, select.getExpression()))
                : Optional.empty();
    }
}
