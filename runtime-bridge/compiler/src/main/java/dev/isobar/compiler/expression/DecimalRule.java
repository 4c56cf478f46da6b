package dev.isobar.compiler.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.compiler.expression.TypedTrees.Operand;
import dev.isobar.components.expression.DecimalMath;
import dev.isobar.model.declaration.ResolvedText;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** In the first stage: lets a decimal stand wherever Java takes a number. */
final class DecimalRule implements Rewriter.Rule {
    private static final Set<String> TAKE_A_DECIMAL =
            Set.of("add", "subtract", "multiply", "divide", "remainder", "max", "min", "compareTo");

    private final TypedTrees trees;
    private final Rewriter rewriter;
    private final DecimalOperands decimals;

    DecimalRule(TypedTrees trees, Rewriter rewriter) {
        this.trees = trees;
        this.rewriter = rewriter;
        this.decimals = new DecimalOperands(trees, rewriter);
    }

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        if (Syntax.isArithmetic(tree) && isDecimal(tree)) {
            return Optional.of(decimals.arithmetic(tree));
        }
        if (!Syntax.branches(tree).isEmpty() && isDecimal(tree)) {
            return Optional.of(decimals.decimal(tree));
        }
        if (tree instanceof BinaryTree binary && !Syntax.comparison(tree).isEmpty()) {
            return comparison(binary);
        }
        if (tree instanceof TypeCastTree cast && trees.isPrimitive(cast) && isDecimal(cast.getExpression())) {
            String type = trees.type(cast).getKind().name().toLowerCase(Locale.ROOT);
            return Optional.of(rewriter.format("%s.%sValue()", decimals.receiver(cast.getExpression()), type));
        }
        if (tree instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof IdentifierTree name
                && !call.getArguments().isEmpty()) {
            return function(name.getName().toString(), List.copyOf(call.getArguments()));
        }
        return MethodCall.of(tree).flatMap(this::method);
    }

    /** Two decimals can be missing, so {@code ==} between them is left to the second stage. */
    private Optional<ResolvedText> comparison(BinaryTree comparison) {
        List<Tree> sides = Syntax.children(comparison);
        if (!areDecimalAndNumbers(sides)
                || (Syntax.isEquality(comparison) && sides.stream().allMatch(this::isDecimal))) {
            return Optional.empty();
        }
        return Optional.of(rewriter.format(
                "%s.compareTo(%s) %s 0",
                decimals.receiver(sides.get(0)), decimals.decimal(sides.get(1)), Syntax.comparison(comparison)));
    }

    private Optional<ResolvedText> function(String name, List<Tree> arguments) {
        Tree value = arguments.get(0);
        if (name.equals("decimal") && arguments.size() == 1) {
            return trees.is(value, String.class)
                    ? Optional.of(rewriter.format("%s.parse(%s)", DecimalMath.class, rewriter.argument(value)))
                    : converted(value).map(decimal -> decimals.isExact(value) ? decimals.receiver(value) : decimal);
        }
        if (name.equals("round")) {
            return converted(value)
                    .map(decimal -> rewriter.format(
                            arguments.size() == 1 ? "%s.round(%s%s)" : "%s.round(%s, %s)",
                            DecimalMath.class,
                            decimal,
                            rewriter.arguments(arguments.subList(1, arguments.size()))));
        }
        return Optional.empty();
    }

    /** For the functions by which the user says that a double's digits will do. */
    private Optional<ResolvedText> converted(Tree value) {
        if (!trees.operand(value).isNumber()) {
            return Optional.empty();
        }
        return Optional.of(
                decimals.isExact(value)
                        ? decimals.decimal(value)
                        : rewriter.format("%s.of(%s)", DecimalMath.class, rewriter.argument(value)));
    }

    private Optional<ResolvedText> method(MethodCall call) {
        Tree receiver = call.receiver();
        if (trees.is(receiver, Math.class) && areDecimalAndNumbers(call.arguments())) {
            return Optional.of(math(call));
        }
        if (call.is("sum", 0) && trees.holds(receiver, Stream.class, BigDecimal.class)) {
            return Optional.of(rewriter.format(
                    "%s.reduce(%s.ZERO, %s::add)", rewriter.java(receiver), BigDecimal.class, BigDecimal.class));
        }
        if (call.is("sum", 0) && trees.holds(receiver, Stream.class, Long.class)) {
            return Optional.of(rewriter.format("%s.reduce(0L, %s::addExact)", rewriter.java(receiver), Math.class));
        }
        List<Tree> numbers = decimalArguments(call).stream()
                .filter(argument -> trees.operand(argument).isNumber() && !isDecimal(argument))
                .toList();
        return numbers.isEmpty()
                ? Optional.empty()
                : Optional.of(rewriter.replacing(call.tree(), numbers, decimals::decimal));
    }

    private ResolvedText math(MethodCall call) {
        ResolvedText first = decimals.receiver(call.argument(0));
        if (call.is("abs", 1)) {
            return first.plus(".abs()");
        }
        if (call.is("max", 2) || call.is("min", 2)) {
            return rewriter.format("%s.%s(%s)", first, call.name(), decimals.decimal(call.argument(1)));
        }
        throw new RefusedException("Math." + call.name() + " takes no decimal. "
                + (call.name().matches("round|rint|floor|ceil")
                        ? "Write round(x, 2), or round(x, 0, RoundingMode.FLOOR)"
                        : "Put (double) before it"));
    }

    /** The arguments that must be decimals, because their receiver or another argument is one. */
    private List<Tree> decimalArguments(MethodCall call) {
        Tree receiver = call.receiver();
        boolean firstIsDecimal = (TAKE_A_DECIMAL.contains(call.name()) && isDecimal(receiver))
                || (call.is("orElse", 1) && trees.holds(receiver, Optional.class, BigDecimal.class))
                || (call.is("reduce", 2) && trees.holds(receiver, Stream.class, BigDecimal.class))
                || (call.isSearch() && trees.holds(receiver, Collection.class, BigDecimal.class));
        if (firstIsDecimal) {
            return call.arguments().stream().limit(1).toList();
        }
        boolean allAreAlike = (call.name().equals("requireNonNullElse") && trees.is(receiver, Objects.class))
                || (call.name().equals("of")
                        && Stream.of(List.class, Set.class, Stream.class).anyMatch(type -> trees.is(receiver, type)));
        return allAreAlike && areDecimalAndNumbers(call.arguments()) ? call.arguments() : List.of();
    }

    private boolean areDecimalAndNumbers(List<Tree> operands) {
        return operands.stream().anyMatch(this::isDecimal)
                && operands.stream().allMatch(operand -> trees.operand(operand).isNumber());
    }

    private boolean isDecimal(Tree tree) {
        return trees.operand(tree) == Operand.DECIMAL;
    }
}
