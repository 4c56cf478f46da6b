package dev.isobar.compiler.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.compiler.expression.TypedTrees.Operand;
import dev.isobar.components.expression.DecimalMath;
import dev.isobar.model.declaration.ResolvedText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Writes a number as a {@code BigDecimal}, for a place that needs one. Whole numbers and literals are exact, and so is
 * arithmetic on those, which is then done in decimals. Any other double is refused.
 */
record DecimalOperands(TypedTrees trees, Rewriter rewriter) {
    /** With no suffix: {@code 1.19d} says that it is a double. */
    private static final Pattern LITERAL = Pattern.compile("-?[\\d.]+(?:[eE][-+]?\\d{1,9})?");

    /** What is no number, or has no type yet, is left to javac or to the next round. */
    ResolvedText decimal(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        if (!Syntax.branches(tree).isEmpty()) {
            return rewriter.replacing(tree, Syntax.branches(tree), this::decimal);
        }
        return switch (trees.operand(tree)) {
            case WHOLE -> ofWhole(wrapped);
            case DOUBLE -> ofDouble(wrapped);
            default -> rewriter.java(tree);
        };
    }

    /** Ready for a dot after it. */
    ResolvedText receiver(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        return Syntax.isPrimary(tree) || Syntax.isArithmetic(tree)
                ? decimal(wrapped)
                : rewriter.format("(%s)", decimal(wrapped));
    }

    /** An operator, as a call. */
    ResolvedText arithmetic(Tree tree) {
        if (tree instanceof UnaryTree unary) {
            ResolvedText operand = receiver(unary.getExpression());
            return tree.getKind() == Tree.Kind.UNARY_MINUS ? operand.plus(".negate()") : operand;
        }
        BinaryTree binary = (BinaryTree) tree;
        ResolvedText right = decimal(binary.getRightOperand());
        if (tree.getKind() == Tree.Kind.DIVIDE) {
            return rewriter.format("%s.divide(%s, %s)", DecimalMath.class, decimal(binary.getLeftOperand()), right);
        }
        String method = switch (tree.getKind()) {
            case PLUS -> "add";
            case MINUS -> "subtract";
            case MULTIPLY -> "multiply";
            default -> "remainder";
        };
        return rewriter.format("%s.%s(%s)", receiver(binary.getLeftOperand()), method, right);
    }

    /** Whether no double goes into it, other than literals. */
    boolean isExact(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        if (trees.operand(tree) != Operand.DOUBLE || digits(tree).isPresent()) {
            return true;
        }
        return !parts(tree).isEmpty() && parts(tree).stream().allMatch(this::isExact);
    }

    private ResolvedText ofWhole(Tree tree) {
        refuseDivision(tree);
        ResolvedText whole = rewriter.argument(tree);
        return whole.equals(ResolvedText.of("0"))
                ? rewriter.format("%s.ZERO", BigDecimal.class)
                : rewriter.format("%s.valueOf(%s)", BigDecimal.class, whole);
    }

    /** Whoever writes {@code cents / 100} for a decimal may want the remainder kept or dropped, and must say which. */
    private void refuseDivision(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        if (tree instanceof BinaryTree division && tree.getKind() == Tree.Kind.DIVIDE) {
            throw new RefusedException(
                    ("%1$s divides whole numbers, which drops the remainder. Write decimal(%2$s) / %3$s to keep it,"
                                    + " or (long) (%1$s) to drop it")
                            .formatted(
                                    trees.source(tree).text(),
                                    trees.source(division.getLeftOperand()).text(),
                                    trees.source(division.getRightOperand()).text()));
        }
        parts(tree).forEach(this::refuseDivision);
    }

    private ResolvedText ofDouble(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        Optional<String> digits = digits(tree);
        if (digits.isPresent()) {
            return rewriter.format("new %s(\"%s\")", BigDecimal.class, literal(digits.get(), trees.source(wrapped)));
        }
        if (Syntax.isArithmetic(tree)) {
            return arithmetic(tree);
        }
        throw new RefusedException(("%1$s is a double, which is not exact, and a decimal is needed here. Write"
                        + " decimal(%1$s) to take its digits, or put (double) before the decimal")
                .formatted(trees.source(tree).text()));
    }

    /** A parameter that is the whole literal becomes the whole string, so that an export's argument is exact too. */
    private static ResolvedText literal(String digits, ResolvedText written) {
        String plain;
        try {
            plain = Decimals.checked(new BigDecimal(digits)).toPlainString();
        } catch (BadValueException e) {
            throw new RefusedException(digits + " is out of range: " + e.getMessage());
        }
        return new ResolvedText(
                plain,
                written.spans().stream()
                        .filter(span -> written.text()
                                .substring(span.start(), span.end())
                                .replaceAll("[()]", "")
                                .equals(plain))
                        .map(span -> new ResolvedText.Span(span.placeholder(), 0, plain.length()))
                        .toList(),
                false);
    }

    private Optional<String> digits(Tree tree) {
        Tree unsigned = tree instanceof UnaryTree unary && tree.getKind() == Tree.Kind.UNARY_MINUS
                ? unary.getExpression()
                : tree;
        return unsigned instanceof LiteralTree
                ? Optional.of(trees.source(tree).text().replace("_", "")).filter(LITERAL.asMatchPredicate())
                : Optional.empty();
    }

    private static List<Tree> parts(Tree tree) {
        return Syntax.isArithmetic(tree) ? Syntax.children(tree) : Syntax.branches(tree);
    }
}
