package dev.isobar.compiler.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.components.expression.WholeMath;
import dev.isobar.model.declaration.ResolvedText;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** In the second stage: whatever could wrap a whole number round throws instead, which rejects the record. */
record OverflowRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    private record Exact(Class<?> owner, String method) {}

    private static final Map<Tree.Kind, Exact> OPERATORS = Map.of(
            Tree.Kind.PLUS, new Exact(Math.class, "addExact"),
            Tree.Kind.MINUS, new Exact(Math.class, "subtractExact"),
            Tree.Kind.MULTIPLY, new Exact(Math.class, "multiplyExact"),
            Tree.Kind.UNARY_MINUS, new Exact(Math.class, "negateExact"),
            Tree.Kind.DIVIDE, new Exact(WholeMath.class, "divide"),
            Tree.Kind.LEFT_SHIFT, new Exact(WholeMath.class, "shiftLeft"));

    private static final Map<String, Exact> STATIC_METHODS = Map.of(
            "java.lang.Math.abs", new Exact(Math.class, "absExact"),
            "java.lang.Math.round", new Exact(WholeMath.class, "round"),
            "java.lang.Math.floorDiv", new Exact(WholeMath.class, "floorDiv"),
            "java.lang.Long.sum", new Exact(Math.class, "addExact"),
            "java.lang.Integer.sum", new Exact(Math.class, "addExact"),
            "java.util.stream.Collectors.summingLong", new Exact(WholeMath.class, "summingLong"),
            "java.util.stream.Collectors.summingInt", new Exact(WholeMath.class, "summingInt"));

    private static final Map<TypeKind, String> NARROWINGS = Map.of(
            TypeKind.LONG, "toLong",
            TypeKind.INT, "toInt",
            TypeKind.SHORT, "toShort",
            TypeKind.CHAR, "toChar",
            TypeKind.BYTE, "toByte");

    private static final Map<String, TypeKind> VALUE_METHODS = Map.of(
            "longValue", TypeKind.LONG,
            "intValue", TypeKind.INT,
            "shortValue", TypeKind.SHORT,
            "byteValue", TypeKind.BYTE);

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        Exact operator = OPERATORS.get(tree.getKind());
        if (operator != null) {
            return canOverflow(tree) ? Optional.of(call(operator, Syntax.children(tree))) : Optional.empty();
        }
        if (tree instanceof TypeCastTree cast) {
            // (byte) 0xFF names bits, not a number.
            boolean isBits = trees.source(cast.getExpression()).text().matches("0[xXbB]\\w+");
            return isBits
                    ? Optional.empty()
                    : narrowed(cast.getExpression(), trees.type(cast).getKind());
        }
        if (tree instanceof MemberReferenceTree reference) {
            return reference(reference);
        }
        return MethodCall.of(tree).flatMap(this::method);
    }

    private boolean canOverflow(Tree operation) {
        TypeKind type = trees.type(operation).getKind();
        if ((type != TypeKind.INT && type != TypeKind.LONG)
                || (operation instanceof UnaryTree minus && minus.getExpression() instanceof LiteralTree)) {
            return false;
        }
        Optional<BigInteger> value = new WholeConstants(trees).value(operation);
        if (value.isPresent() && !WholeConstants.fits(value.get(), type)) {
            throw new RefusedException(trees.source(operation).text()
                    + " is too large for a long. Write one of its numbers as decimal(...)");
        }
        if (operation instanceof BinaryTree division && operation.getKind() == Tree.Kind.DIVIDE) {
            return constant(division.getRightOperand())
                    .filter(divisor -> divisor.signum() > 0)
                    .isEmpty();
        }
        return constant(operation).isEmpty();
    }

    private Optional<BigInteger> constant(Tree tree) {
        return trees.hasParameter(tree) ? Optional.empty() : new WholeConstants(trees).value(tree);
    }

    private Optional<ResolvedText> method(MethodCall call) {
        Tree receiver = call.receiver();
        Optional<Exact> exact = exact(call.tree());
        if (exact.isPresent()) {
            return Optional.of(call(exact.get(), call.arguments()));
        }
        if (call.is("sum", 0) && (trees.is(receiver, LongStream.class) || trees.is(receiver, IntStream.class))) {
            return Optional.of(rewriter.format("%s.reduce(0, %s::addExact)", rewriter.java(receiver), Math.class));
        }
        if (call.is("average", 0) && trees.is(receiver, LongStream.class)) {
            // Its own average adds in a long.
            return Optional.of(rewriter.java(receiver).plus(".asDoubleStream().average()"));
        }
        TypeKind target = VALUE_METHODS.get(call.name());
        return target != null && call.arguments().isEmpty() ? narrowed(receiver, target) : Optional.empty();
    }

    private Optional<ResolvedText> reference(MemberReferenceTree reference) {
        Tree owner = reference.getQualifierExpression();
        TypeKind target = VALUE_METHODS.get(reference.getName().toString());
        if (target != null && trees.element(owner).orElse(null) instanceof TypeElement && narrows(owner, target)) {
            return Optional.of(rewriter.format("%s::%s", WholeMath.class, narrowing(target)));
        }
        return exact(reference).map(exact -> rewriter.format("%s::%s", exact.owner(), exact.method()));
    }

    private Optional<Exact> exact(Tree use) {
        if (!(trees.element(use).orElse(null) instanceof ExecutableElement method)) {
            return Optional.empty();
        }
        TypeKind result = method.getReturnType().getKind();
        String name = (method.getEnclosingElement() + "." + method.getSimpleName()).replace("StrictMath", "Math");
        return result == TypeKind.DOUBLE || result == TypeKind.FLOAT
                ? Optional.empty()
                : Optional.ofNullable(STATIC_METHODS.get(name));
    }

    private Optional<ResolvedText> narrowed(Tree value, TypeKind target) {
        if (!narrows(value, target)
                || constant(value)
                        .filter(known -> WholeConstants.fits(known, target))
                        .isPresent()) {
            return Optional.empty();
        }
        if (target == TypeKind.INT && trees.unboxed(value) == TypeKind.LONG) {
            return Optional.of(rewriter.format("%s.toIntExact(%s)", Math.class, rewriter.argument(value)));
        }
        return Optional.of(rewriter.format(
                trees.unboxed(value) == TypeKind.CHAR ? "%s.%s((int) (%s))" : "%s.%s(%s)",
                WholeMath.class,
                narrowing(target),
                new MemberRule(trees, rewriter).required(value)));
    }

    private boolean narrows(Tree value, TypeKind target) {
        TypeKind source = trees.unboxed(value);
        if (!NARROWINGS.containsKey(target) || source == target) {
            return false;
        }
        return switch (source) {
            case BYTE -> target == TypeKind.CHAR;
            case SHORT, CHAR -> target != TypeKind.INT && target != TypeKind.LONG;
            case INT -> target != TypeKind.LONG;
            case LONG, FLOAT, DOUBLE -> true;
            default -> trees.is(value, Number.class);
        };
    }

    private static String narrowing(TypeKind target) {
        return NARROWINGS.getOrDefault(target, "");
    }

    private ResolvedText call(Exact exact, List<Tree> arguments) {
        return rewriter.format("%s.%s(%s)", exact.owner(), exact.method(), rewriter.arguments(arguments));
    }
}
