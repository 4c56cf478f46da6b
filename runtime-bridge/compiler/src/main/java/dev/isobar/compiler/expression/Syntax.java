package dev.isobar.compiler.expression;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about javac's trees that need no types. */
final class Syntax {
    private Syntax() {}

    static List<Tree> children(Tree parent) {
        List<Tree> children = new ArrayList<>();
        parent.accept(
                new TreeScanner<@Nullable Void, @Nullable Void>() {
                    @Override
                    public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
                        if (child != null) {
                            children.add(child);
                        }
                        return null;
                    }
                },
                null);
        return children;
    }

    static Tree unwrapped(Tree tree) {
        return tree instanceof ParenthesizedTree parentheses ? unwrapped(parentheses.getExpression()) : tree;
    }

    /** The expressions that a conditional or a switch chooses from. Empty for any other tree. */
    static List<Tree> branches(Tree tree) {
        if (tree instanceof ConditionalExpressionTree conditional) {
            return List.of(conditional.getTrueExpression(), conditional.getFalseExpression());
        }
        return tree instanceof SwitchExpressionTree choice
                ? choice.getCases().stream()
                        .map(CaseTree::getBody)
                        .filter(ExpressionTree.class::isInstance)
                        .toList()
                : List.of();
    }

    /** Whether a dot can follow it with no parentheses round it. */
    static boolean isPrimary(Tree tree) {
        return switch (tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT, METHOD_INVOCATION, NEW_CLASS, ARRAY_ACCESS, PARENTHESIZED -> true;
            default -> tree.getKind().name().endsWith("_LITERAL");
        };
    }

    static boolean isArithmetic(Tree tree) {
        return switch (tree.getKind()) {
            case PLUS, MINUS, MULTIPLY, DIVIDE, REMAINDER, UNARY_MINUS, UNARY_PLUS -> true;
            default -> false;
        };
    }

    /** The operator of a comparison, or an empty text for any other tree. */
    static String comparison(Tree tree) {
        return switch (tree.getKind()) {
            case LESS_THAN -> "<";
            case LESS_THAN_EQUAL -> "<=";
            case GREATER_THAN -> ">";
            case GREATER_THAN_EQUAL -> ">=";
            case EQUAL_TO -> "==";
            case NOT_EQUAL_TO -> "!=";
            default -> "";
        };
    }

    static boolean isEquality(Tree tree) {
        return tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
    }
}
