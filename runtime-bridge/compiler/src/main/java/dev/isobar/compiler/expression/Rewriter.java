package dev.isobar.compiler.expression;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.isobar.api.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Reads an expression that compiles, and rewrites or rejects comparisons that would silently give the wrong answer,
 * such as {@code ==} on strings.
 */
final class Rewriter extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private record Change(int from, int to, String text) {}

    private final Trees trees;
    private final Types types;
    private final ExpressionClass expressionClass;
    private final TreePath root;
    private final Set<Field> fields = new LinkedHashSet<>();
    private final Set<String> imports = new TreeSet<>();
    private final List<Change> changes = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    Rewriter(JavacTask task, ExpressionClass expressionClass, TreePath root) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.expressionClass = expressionClass;
        this.root = root;
    }

    ExpressionResult result() {
        scan(root, null);
        if (!faults.isEmpty()) {
            return new ExpressionResult.Invalid(faults.get(0));
        }
        int start = start(root.getLeaf());
        StringBuilder java = new StringBuilder(expressionClass.java().substring(start, end(root.getLeaf())));
        changes.sort(Comparator.comparingInt(Change::from).reversed());
        changes.forEach(change -> java.replace(change.from() - start, change.to() - start, change.text()));

        // A lambda boxes whatever it gives: an int must become a long first, and a null must fail here.
        Class<?> wanted = expressionClass.expression().result();
        boolean cast = wanted.isPrimitive()
                && !trees.getTypeMirror(root).getKind().name().equalsIgnoreCase(wanted.getName());
        return new ExpressionResult.Valid(
                cast ? "(" + wanted.getName() + ") (" + java + ")" : java.toString(), List.copyOf(fields), imports);
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        Element element = trees.getElement(getCurrentPath());
        if (element instanceof TypeElement type
                && type.getQualifiedName().toString().matches("java\\.(?!lang\\.).*")) {
            imports.add(type.getQualifiedName().toString());
        } else if (element != null && element.getKind() == ElementKind.LOCAL_VARIABLE) {
            field(name).ifPresent(fields::add);
        }
        return null;
    }

    @Override
    public @Nullable Void visitBinary(BinaryTree binary, @Nullable Void unused) {
        boolean equal = binary.getKind() == Tree.Kind.EQUAL_TO;
        ExpressionTree left = binary.getLeftOperand();
        ExpressionTree right = binary.getRightOperand();
        if ((equal || binary.getKind() == Tree.Kind.NOT_EQUAL_TO) && isObject(left) && isObject(right)) {
            boolean shadowed =
                    expressionClass.expression().scope().field("Objects").isPresent();
            imports.add(Objects.class.getName());
            changes.add(new Change(
                    start(left), start(left), (equal ? "" : "!") + (shadowed ? "java.util." : "") + "Objects.equals("));
            changes.add(new Change(end(left), start(right), ", "));
            changes.add(new Change(end(right), end(right), ")"));
        }
        return super.visitBinary(binary, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        List<? extends ExpressionTree> arguments = call.getArguments();
        if (call.getMethodSelect() instanceof MemberSelectTree method
                && method.getIdentifier().contentEquals("equals")
                && !arguments.isEmpty()) {
            ExpressionTree left = arguments.size() == 1 ? method.getExpression() : arguments.get(0);
            TypeMirror one = boxed(left);
            TypeMirror other = boxed(arguments.get(arguments.size() - 1));
            if (isValue(one) && isValue(other) && !types.isSameType(one, other)) {
                faults.add(
                        "equals is never true between " + types.asElement(one).getSimpleName() + " and "
                                + types.asElement(other).getSimpleName() + ". Use ==");
            }
        }
        return super.visitMethodInvocation(call, null);
    }

    @Override
    public @Nullable Void visitAssignment(AssignmentTree assignment, @Nullable Void unused) {
        if (assignment.getVariable() instanceof IdentifierTree name
                && field(name).isPresent()) {
            faults.add("= assigns to " + name.getName() + ". To compare, use ==");
        }
        return super.visitAssignment(assignment, null);
    }

    private Optional<Field> field(IdentifierTree name) {
        return expressionClass.expression().scope().field(name.getName().toString());
    }

    private boolean isObject(Tree operand) {
        TypeMirror type = typeOf(operand);
        return !type.getKind().isPrimitive() && type.getKind() != TypeKind.NULL;
    }

    private boolean isValue(TypeMirror type) {
        return types.asElement(type) instanceof TypeElement element
                && element.getQualifiedName()
                        .toString()
                        .matches("java\\.(lang\\.(String|Long|Integer|Double|Float|Boolean|Character)|time\\.Instant)");
    }

    private TypeMirror boxed(Tree operand) {
        TypeMirror type = typeOf(operand);
        return type.getKind().isPrimitive()
                ? types.boxedClass((PrimitiveType) type).asType()
                : type;
    }

    private TypeMirror typeOf(Tree tree) {
        return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(root.getCompilationUnit(), tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(root.getCompilationUnit(), tree);
    }
}
