package dev.isobar.compiler.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import java.math.BigInteger;
import java.util.Optional;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** The true value of arithmetic on whole constants, which Java's may have wrapped. */
record WholeConstants(TypedTrees trees) {
    Optional<BigInteger> value(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        if (tree instanceof LiteralTree literal) {
            return whole(literal.getValue());
        }
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return trees.element(tree).orElse(null) instanceof VariableElement variable
                    ? whole(variable.getConstantValue())
                    : Optional.empty();
        }
        if (tree instanceof TypeCastTree cast) {
            return value(cast.getExpression())
                    .filter(value -> fits(value, trees.type(cast).getKind()));
        }
        if (tree instanceof UnaryTree unary && Syntax.isArithmetic(tree)) {
            return value(unary.getExpression())
                    .map(value -> tree.getKind() == Tree.Kind.UNARY_MINUS ? value.negate() : value);
        }
        if (tree instanceof BinaryTree binary) {
            // The right first: chains lean to the left, so this finds a variable soonest.
            return value(binary.getRightOperand())
                    .flatMap(right -> value(binary.getLeftOperand()).flatMap(left -> apply(tree, left, right)));
        }
        return Optional.empty();
    }

    private static Optional<BigInteger> apply(Tree operator, BigInteger left, BigInteger right) {
        return Optional.ofNullable(
                switch (operator.getKind()) {
                    case PLUS -> left.add(right);
                    case MINUS -> left.subtract(right);
                    case MULTIPLY -> left.multiply(right);
                    case DIVIDE -> right.signum() == 0 ? null : left.divide(right);
                    case REMAINDER -> right.signum() == 0 ? null : left.remainder(right);
                    case LEFT_SHIFT ->
                        right.signum() >= 0 && right.bitLength() <= 7 ? left.shiftLeft(right.intValue()) : null;
                    default -> null;
                });
    }

    private static Optional<BigInteger> whole(@Nullable Object constant) {
        if (constant instanceof Character character) {
            return Optional.of(BigInteger.valueOf(character.charValue()));
        }
        return constant instanceof Number number && !(number instanceof Double || number instanceof Float)
                ? Optional.of(BigInteger.valueOf(number.longValue()))
                : Optional.empty();
    }

    static boolean fits(BigInteger value, TypeKind type) {
        return switch (type) {
            case BYTE -> value.bitLength() < Byte.SIZE;
            case SHORT -> value.bitLength() < Short.SIZE;
            case CHAR -> value.signum() >= 0 && value.bitLength() <= Character.SIZE;
            case INT -> value.bitLength() < Integer.SIZE;
            case LONG -> value.bitLength() < Long.SIZE;
            default -> false;
        };
    }
}
