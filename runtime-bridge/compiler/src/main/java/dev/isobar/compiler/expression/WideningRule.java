package dev.isobar.compiler.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.isobar.model.declaration.ResolvedText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.type.TypeKind;

/**
 * In the first stage: computes constants that an int cannot hold as longs. It also spells out {@code x += y}, so that the
 * other rules see its operator.
 */
record WideningRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    private static final Map<Tree.Kind, String> OPERATORS = Map.of(
            Tree.Kind.PLUS_ASSIGNMENT, "+",
            Tree.Kind.MINUS_ASSIGNMENT, "-",
            Tree.Kind.MULTIPLY_ASSIGNMENT, "*",
            Tree.Kind.DIVIDE_ASSIGNMENT, "/",
            Tree.Kind.LEFT_SHIFT_ASSIGNMENT, "<<");

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        if (tree instanceof CompoundAssignmentTree assignment) {
            return spelledOut(assignment);
        }
        boolean overflows = (tree instanceof BinaryTree || tree instanceof UnaryTree)
                && trees.type(tree).getKind() == TypeKind.INT
                && new WholeConstants(trees)
                        .value(tree)
                        .filter(value -> !WholeConstants.fits(value, TypeKind.INT))
                        .isPresent();
        if (!overflows) {
            return Optional.empty();
        }
        Tree operand = tree instanceof BinaryTree binary
                        && tree.getKind() != Tree.Kind.LEFT_SHIFT
                        && isPlainLiteral(binary.getRightOperand())
                ? binary.getRightOperand()
                : Syntax.children(tree).get(0);
        return Optional.of(rewriter.replacing(tree, List.of(operand), this::asLong));
    }

    ResolvedText asLong(Tree operand) {
        return isPlainLiteral(operand)
                ? rewriter.java(operand).plus("L")
                : rewriter.format("(long) %s", rewriter.primary(operand));
    }

    private boolean isPlainLiteral(Tree tree) {
        return trees.source(tree).text().matches("0|[1-9][\\d_]*") && !trees.hasParameter(tree);
    }

    private Optional<ResolvedText> spelledOut(CompoundAssignmentTree assignment) {
        String operator = OPERATORS.get(assignment.getKind());
        Tree variable = assignment.getVariable();
        boolean canBeRepeated = trees.source(variable).text().matches("[\\p{javaJavaIdentifierPart}.\\[\\]]+");
        boolean isExact = switch (trees.operand(variable)) {
            case WHOLE, DECIMAL -> true;
            default -> false;
        };
        if (operator == null
                || !canBeRepeated
                || !isExact
                || trees.field(variable).isPresent()) {
            return Optional.empty();
        }
        ResolvedText name = rewriter.java(variable);
        ResolvedText value = rewriter.format("%s %s %s", name, operator, rewriter.primary(assignment.getExpression()));
        return Optional.of(
                trees.isPrimitive(variable)
                        ? rewriter.format(
                                "%s = (%s) (%s)",
                                name, trees.type(variable).getKind().name().toLowerCase(Locale.ROOT), value)
                        : rewriter.format("%s = %s", name, value));
    }
}
