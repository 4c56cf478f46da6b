package dev.isobar.compiler.expression;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.components.expression.DecimalMath;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;

/** The two stages from what the user wrote to what is generated. Both throw a {@link RefusedException}. */
final class Translation {
    /** A lambda's captured variables become parameters, of which there can be 255. A long or a double counts as two. */
    private static final int MAX_CAPTURED = 100;

    private Translation() {}

    /** One round of the first stage. It gives the same text once nothing is left that it can do. */
    static ResolvedText towardsJava(TypedTrees trees) {
        Rewriter rewriter = new Rewriter(trees)
                .with(DecimalRule::new)
                .with(TimeRule::new)
                .with(WideningRule::new)
                .with(ResultRule::new);
        return new ResultRule(trees, rewriter).result();
    }

    /** The second stage, for an expression with no errors. */
    static ExpressionResult.Valid finish(TypedTrees trees) {
        trees.all().forEach(tree -> check(trees, tree));
        Rewriter rewriter = new Rewriter(trees)
                .with(MemberRule::new)
                .with(EqualityRule::new)
                .with(TextRule::new)
                .with(OverflowRule::new)
                .with(RegexRule::new);
        ResolvedText java = rewriter.java(trees.root());

        // A lambda boxes whatever it gives: an int must become a long first, and a null must fail here.
        Expression expression = trees.expression();
        Class<?> wanted = expression.result().javaType(expression.optional());
        boolean hasOtherType = !trees.type(trees.root()).getKind().name().equalsIgnoreCase(wanted.getName())
                || (expression.result() != Type.BOOLEAN && switches(trees.root()));
        if (wanted.isPrimitive() && hasOtherType) {
            java = rewriter.format("(%s) (%s)", wanted.getName(), java);
        }

        Set<String> imports = new TreeSet<>(rewriter.imports());
        trees.all().stream()
                .filter(IdentifierTree.class::isInstance)
                .flatMap(name -> trees.element(name).stream())
                .filter(TypeElement.class::isInstance)
                .map(type -> ((TypeElement) type).getQualifiedName().toString())
                .filter(name -> name.matches("(java\\.(?!lang\\.)|dev\\.isobar\\.).*"))
                .forEach(imports::add);
        return new ExpressionResult.Valid(java, fields(trees, trees.root()), imports);
    }

    /** Javac says that a switch has the wanted type, whatever its cases give. */
    private static boolean switches(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        return tree instanceof SwitchExpressionTree
                || Syntax.branches(tree).stream().anyMatch(Translation::switches);
    }

    private static List<Field> fields(TypedTrees trees, Tree within) {
        return trees.all().stream()
                .filter(tree -> trees.start(tree) >= trees.start(within) && trees.end(tree) <= trees.end(within))
                .flatMap(tree -> trees.field(tree).stream())
                .distinct()
                .toList();
    }

    private static void check(TypedTrees trees, Tree tree) {
        if (tree instanceof AssignmentTree assignment
                && trees.field(assignment.getVariable()).isPresent()) {
            throw new RefusedException("= assigns to " + assignment.getVariable() + ". To compare, use ==")
                    .at(trees, tree);
        }
        if (tree instanceof LambdaExpressionTree && fields(trees, tree).size() > MAX_CAPTURED) {
            throw new RefusedException("A lambda can use " + MAX_CAPTURED + " fields, and this one uses more")
                    .at(trees, tree);
        }
        if (trees.element(tree).orElse(null) instanceof TypeElement type
                && type.getQualifiedName().toString().startsWith("dev.isobar.components.")
                && !type.getQualifiedName().contentEquals(DecimalMath.class.getName())) {
            throw new RefusedException("An expression cannot use " + type.getQualifiedName()).at(trees, tree);
        }
    }
}
