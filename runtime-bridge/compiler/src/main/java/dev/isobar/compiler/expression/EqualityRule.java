package dev.isobar.compiler.expression;

import com.sun.source.tree.Tree;
import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.components.expression.Operands;
import dev.isobar.model.declaration.ResolvedText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;

/** In the second stage: compares objects by value, and decimals whatever their scale. */
record EqualityRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    private static final List<Class<?>> VALUES =
            List.of(String.class, BigDecimal.class, Instant.class, LocalDate.class, Bytes.class);

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        if (Syntax.isEquality(tree) && Syntax.children(tree).stream().allMatch(this::isObject)) {
            List<Tree> sides = Syntax.children(tree);
            return Optional.of(rewriter.format(
                    hasDecimals(sides) ? "%s%s.equal(%s)" : "%s%s.equals(%s)",
                    tree.getKind() == Tree.Kind.EQUAL_TO ? "" : "!",
                    hasDecimals(sides) ? Operands.class : Objects.class,
                    rewriter.arguments(sides)));
        }
        return MethodCall.of(tree).flatMap(this::method);
    }

    private Optional<ResolvedText> method(MethodCall call) {
        Tree receiver = call.receiver();
        if (call.is("equals", 1) || (call.is("equals", 2) && trees.is(receiver, Objects.class))) {
            List<Tree> sides = call.is("equals", 1) ? List.of(receiver, call.argument(0)) : call.arguments();
            List<String> types = sides.stream()
                    .flatMap(side -> valueType(side).stream())
                    .distinct()
                    .toList();
            if (types.size() == 2) {
                throw new RefusedException("equals is never true between " + String.join(" and ", types) + ". Use ==");
            }
            return hasDecimals(sides)
                    ? Optional.of(rewriter.format("%s.equal(%s)", Operands.class, rewriter.arguments(sides)))
                    : Optional.empty();
        }
        if (call.is("contains", 1) && trees.is(receiver, Collection.class) && hasDecimals(call.arguments())) {
            if (trees.holds(receiver, Collection.class, Number.class)
                    && !trees.holds(receiver, Collection.class, BigDecimal.class)) {
                throw new RefusedException("contains never finds a decimal among other numbers. Write the first of"
                        + " them as decimal(...)");
            }
            return Optional.of(rewriter.format(
                    "%s.contains(%s, %s)",
                    Operands.class,
                    new MemberRule(trees, rewriter).required(receiver),
                    rewriter.arguments(call.arguments())));
        }
        if (call.is("distinct", 0) && trees.holds(receiver, Stream.class, BigDecimal.class)) {
            return Optional.of(
                    rewriter.format("%s.map(%s::canonical).distinct()", rewriter.java(receiver), Decimals.class));
        }
        return Optional.empty();
    }

    private boolean hasDecimals(List<Tree> values) {
        return values.stream().anyMatch(trees::mayHoldDecimals);
    }

    private boolean isObject(Tree operand) {
        return !trees.isPrimitive(operand) && trees.type(operand).getKind() != TypeKind.NULL;
    }

    /** The name of its class, if no value of another class can equal it. */
    private Optional<String> valueType(Tree value) {
        return switch (trees.unboxed(value)) {
            case LONG -> Optional.of("Long");
            case INT -> Optional.of("Integer");
            case DOUBLE -> Optional.of("Double");
            case FLOAT -> Optional.of("Float");
            case BOOLEAN -> Optional.of("Boolean");
            case CHAR -> Optional.of("Character");
            default ->
                VALUES.stream()
                        .filter(type -> trees.is(value, type))
                        .findFirst()
                        .map(Class::getSimpleName);
        };
    }
}
