package dev.isobar.compiler.expression;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ErrorType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/** The trees of one expression, and what javac has found out about them. It may have errors, which leave types unknown. */
final class TypedTrees {
    /** What a tree gives, as far as arithmetic goes. */
    enum Operand {
        WHOLE,
        DOUBLE,
        DECIMAL,
        NULL,
        /** Not a number, or not known yet. */
        OTHER;

        boolean isNumber() {
            return this == WHOLE || this == DOUBLE || this == DECIMAL;
        }
    }

    private static final Map<String, TypeKind> BOXES = Map.of(
            "java.lang.Byte", TypeKind.BYTE,
            "java.lang.Short", TypeKind.SHORT,
            "java.lang.Character", TypeKind.CHAR,
            "java.lang.Integer", TypeKind.INT,
            "java.lang.Long", TypeKind.LONG,
            "java.lang.Float", TypeKind.FLOAT,
            "java.lang.Double", TypeKind.DOUBLE,
            "java.lang.Boolean", TypeKind.BOOLEAN);

    private final Trees trees;
    private final Types types;
    private final CompilationUnitTree unit;
    private final ExpressionClass expressionClass;
    private final ParenthesizedTree body;
    private final List<Tree> all = new ArrayList<>();
    private final IdentityHashMap<Tree, Tree> parents = new IdentityHashMap<>();
    private final IdentityHashMap<Tree, Operand> operands = new IdentityHashMap<>();

    TypedTrees(JavacTask task, CompilationUnitTree unit, ExpressionClass expressionClass) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.unit = unit;
        this.expressionClass = expressionClass;
        this.body = expressionClass.body(unit, task).orElseThrow();
        index(body);
    }

    private void index(Tree parent) {
        for (Tree child : Syntax.children(parent)) {
            parents.put(child, parent);
            if (isWritten(child)) {
                all.add(child);
            }
            index(child);
        }
    }

    Expression expression() {
        return expressionClass.expression();
    }

    RecordClasses records() {
        return expressionClass.records();
    }

    Tree root() {
        return body.getExpression();
    }

    /** Those in the text, in its order. */
    List<Tree> all() {
        return all;
    }

    /** Empty for the root. */
    Optional<Tree> parent(Tree tree) {
        return Optional.ofNullable(parents.get(tree)).filter(parent -> !parent.equals(body));
    }

    /** False for what javac adds, such as the type of a lambda's parameter. */
    boolean isWritten(Tree tree) {
        return start(tree) >= 0 && end(tree) > start(tree);
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree) - expressionClass.offset();
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree) - expressionClass.offset();
    }

    ResolvedText source(Tree tree) {
        return source(start(tree), end(tree));
    }

    ResolvedText source(int from, int to) {
        return expressionClass.text().slice(from, to);
    }

    /** Whether a parameter went into it. In an export its value can then change. */
    boolean hasParameter(Tree tree) {
        return expressionClass.text().spans().stream()
                .anyMatch(span -> span.start() < end(tree) && span.end() > start(tree));
    }

    Optional<Element> element(Tree tree) {
        return Optional.ofNullable(trees.getElement(new TreePath(new TreePath(unit), tree)));
    }

    /** Its own type, even where that does not fit its place. */
    TypeMirror type(Tree tree) {
        if (tree instanceof ParenthesizedTree parentheses) {
            return type(parentheses.getExpression());
        }
        if (tree instanceof TypeCastTree cast) {
            return type(cast.getType());
        }
        TypeMirror type = trees.getTypeMirror(new TreePath(new TreePath(unit), tree));
        if (type instanceof ErrorType error && type.getKind() == TypeKind.ERROR) {
            type = trees.getOriginalType(error);
        }
        return type == null ? types.getNoType(TypeKind.NONE) : type;
    }

    boolean isPrimitive(Tree tree) {
        return type(tree).getKind().isPrimitive();
    }

    /** The kind of its type, with {@code LONG} for a {@code Long} too. */
    TypeKind unboxed(Tree tree) {
        TypeMirror type = type(tree);
        return supertypes(type)
                .flatMap(supertype -> Stream.ofNullable(BOXES.get(name(supertype))))
                .findFirst()
                .orElse(type.getKind());
    }

    boolean is(Tree tree, Class<?> type) {
        return is(type(tree), type);
    }

    boolean is(TypeMirror found, Class<?> type) {
        return supertypes(found).anyMatch(supertype -> name(supertype).equals(type.getName()));
    }

    /** The {@code T} of a type that is a {@code container} of {@code T}. */
    Optional<TypeMirror> item(TypeMirror type, Class<?> container) {
        return supertypes(type)
                .filter(supertype -> name(supertype).equals(container.getName()))
                .<TypeMirror>flatMap(supertype -> supertype.getTypeArguments().stream())
                .flatMap(item -> item instanceof WildcardType wildcard
                        ? Stream.ofNullable(wildcard.getExtendsBound())
                        : Stream.of(item))
                .findFirst();
    }

    boolean holds(Tree tree, Class<?> container, Class<?> item) {
        return item(type(tree), container).filter(found -> is(found, item)).isPresent();
    }

    /** Whether it is a decimal, a record, or a list of such values, whose own equals and toString will not do. */
    boolean mayHoldDecimals(Tree tree) {
        return mayHoldDecimals(type(tree));
    }

    private boolean mayHoldDecimals(TypeMirror type) {
        return is(type, BigDecimal.class)
                || record(type).isPresent()
                || item(type, List.class).filter(this::mayHoldDecimals).isPresent();
    }

    Optional<Type.RecordOf> record(TypeMirror type) {
        return supertypes(type)
                .flatMap(supertype -> records().named(name(supertype)).stream())
                .findFirst();
    }

    /** The field that a name stands for. */
    Optional<Field> field(Tree tree) {
        return tree instanceof IdentifierTree name
                ? element(tree)
                        .filter(element -> element.getKind() == ElementKind.LOCAL_VARIABLE)
                        .flatMap(variable ->
                                expression().scope().field(name.getName().toString()))
                : Optional.empty();
    }

    /** The field of a record that {@code customer.country} stands for. */
    Optional<Field> member(Tree tree) {
        return tree instanceof MemberSelectTree select
                        && element(tree)
                                .filter(element -> element.getKind() == ElementKind.FIELD)
                                .isPresent()
                ? record(type(select.getExpression()))
                        .flatMap(record -> record.field(select.getIdentifier().toString()))
                : Optional.empty();
    }

    /** Unlike javac, this knows that arithmetic on a decimal gives a decimal. */
    Operand operand(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        Operand known = operands.get(tree);
        if (known == null) {
            known = findOperand(tree);
            operands.put(tree, known);
        }
        return known;
    }

    private Operand findOperand(Tree tree) {
        List<Tree> parts = Syntax.isArithmetic(tree) ? Syntax.children(tree) : Syntax.branches(tree);
        Set<Operand> found = EnumSet.noneOf(Operand.class);
        for (Tree part : parts) {
            found.add(operand(part));
        }
        if (!parts.isEmpty() && !found.contains(Operand.OTHER)) {
            return Stream.of(Operand.DECIMAL, Operand.DOUBLE, Operand.WHOLE)
                    .filter(found::contains)
                    .findFirst()
                    .orElse(Operand.NULL);
        }
        if (!Syntax.branches(tree).isEmpty() && !isPrimitive(tree)) {
            // Javac gives it the type that its place wants.
            return Operand.OTHER;
        }
        return switch (unboxed(tree)) {
            case BYTE, SHORT, INT, LONG -> Operand.WHOLE;
            case FLOAT, DOUBLE -> Operand.DOUBLE;
            case NULL -> Operand.NULL;
            default -> is(tree, BigDecimal.class) ? Operand.DECIMAL : Operand.OTHER;
        };
    }

    /** With the type itself, if it is a class. */
    private Stream<DeclaredType> supertypes(TypeMirror type) {
        return switch (type.getKind()) {
            case DECLARED, TYPEVAR, INTERSECTION ->
                Stream.concat(
                        type.getKind() == TypeKind.DECLARED ? Stream.of((DeclaredType) type) : Stream.empty(),
                        types.directSupertypes(type).stream().flatMap(this::supertypes));
            default -> Stream.empty();
        };
    }

    private static String name(DeclaredType type) {
        return ((TypeElement) type.asElement()).getQualifiedName().toString();
    }
}
