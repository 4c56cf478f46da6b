package dev.isobar.compiler.expression;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Refuses an expression that javac would need minutes or years for, going by its syntax alone, since javac cannot be
 * stopped once it has begun.
 *
 * <p>Javac types a conditional three times when it is an argument, so its work triples with each one that is nested in
 * another by way of a call. An operator counts as a call, since it may become one. A call such as {@code Map.entry(x, x)}
 * doubles the size of a type, and a chain of them does so again and again.
 */
final class Nesting {
    private static final int MAX_DEPTH = 200;
    static final String TOO_DEEP = "The expression is nested more than " + MAX_DEPTH + " levels deep";

    /** The time for nested generic calls grows with the cube of their depth. */
    private static final int MAX_CALL_DEPTH = 25;

    /** In nodes typed. The longest flat expression stays below it. */
    private static final double MAX_WORK = 30_000;

    private static final int ROUNDS = 3;

    private Nesting() {}

    static Optional<String> fault(Tree expression) {
        if (isDeeperThan(MAX_DEPTH, expression)) {
            return Optional.of(TOO_DEEP);
        }
        if (callDepth(expression) > MAX_CALL_DEPTH) {
            return Optional.of("The expression has calls nested more than " + MAX_CALL_DEPTH
                    + " deep. Compute the inner part as a field of its own");
        }
        return work(expression) > MAX_WORK
                ? Optional.of("The expression nests so many conditionals or generic calls that it would take too long"
                        + " to compile. Compute the inner part as a field of its own")
                : Optional.empty();
    }

    private static boolean isDeeperThan(int levels, Tree tree) {
        return levels < 0 || Syntax.children(tree).stream().anyMatch(child -> isDeeperThan(levels - 1, child));
    }

    private static int callDepth(Tree tree) {
        List<? extends Tree> arguments = arguments(tree);
        int deepest = 0;
        for (Tree child : Syntax.children(tree)) {
            deepest = Math.max(deepest, callDepth(child) + (arguments.contains(child) ? 1 : 0));
        }
        return deepest;
    }

    private static double work(Tree tree) {
        boolean mayBeCall = tree instanceof MethodInvocationTree
                || tree instanceof NewClassTree
                || tree instanceof UnaryTree
                || tree instanceof TypeCastTree
                || (tree instanceof BinaryTree
                        && tree.getKind() != Tree.Kind.CONDITIONAL_AND
                        && tree.getKind() != Tree.Kind.CONDITIONAL_OR);
        double work = 1;
        for (Tree child : Syntax.children(tree)) {
            if (child instanceof LambdaExpressionTree lambda) {
                work *= copies(lambda.getBody());
            } else if (tree instanceof BlockTree
                    && child instanceof VariableTree local
                    && local.getInitializer() != null) {
                work *= copies(local.getInitializer());
            }
            work += work(child) * (mayBeCall && isTypedRepeatedly(Syntax.unwrapped(child)) ? ROUNDS : 1);
        }
        return work;
    }

    private static boolean isTypedRepeatedly(Tree argument) {
        return argument instanceof ConditionalExpressionTree
                || (argument instanceof LambdaExpressionTree lambda
                        && lambda.getParameters().stream().anyMatch(parameter -> parameter.getType() != null));
    }

    /** How often the type of one variable can go into the type of this call. */
    private static long copies(Tree call) {
        return passedVariables(call).collect(groupingBy(identity(), counting())).values().stream()
                .reduce(1L, Math::max);
    }

    private static Stream<String> passedVariables(Tree call) {
        return arguments(call).stream()
                .map(Syntax::unwrapped)
                .flatMap(argument -> argument instanceof IdentifierTree name
                        ? Stream.of(name.getName().toString())
                        : passedVariables(argument));
    }

    private static List<? extends Tree> arguments(Tree tree) {
        if (tree instanceof MethodInvocationTree call) {
            return call.getArguments();
        }
        return tree instanceof NewClassTree creation ? creation.getArguments() : List.of();
    }
}
