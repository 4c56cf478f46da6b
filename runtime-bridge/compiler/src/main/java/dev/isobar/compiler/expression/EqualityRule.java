package dev.isobar.compiler.expression;

import com.sun.source.tree.Tree;
import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.compiler.expression.TypedTrees.Operand;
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
    private static final List<Class<?>> VALUES = List.of(
            String.class,
            Long.class,
            Integer.class,
            Double.class,
            BigDecimal.class,
            Instant.class,
            LocalDate.class,
            Bytes.class);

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
        if (call.isSearch() && trees.is(receiver, call.is("contains", 1) ? Collection.class : List.class)) {
            return search(call);
        }
        if (call.is("distinct", 0) && trees.holds(receiver, Stream.class, BigDecimal.class)) {
            return Optional.of(
                    rewriter.format("%s.map(%s::canonical).distinct()", rewriter.java(receiver), Decimals.class));
        }
        return Optional.empty();
    }

    /** Java's own search takes any object, and never finds the int 7 among longs. */
    private Optional<ResolvedText> search(MethodCall call) {
        Tree items = call.receiver();
        Tree wanted = call.argument(0);
        Operand operand = trees.operand(wanted);
        boolean amongNumbers = trees.holds(items, Collection.class, Number.class);
        if (operand == Operand.DECIMAL && amongNumbers && !trees.holds(items, Collection.class, BigDecimal.class)) {
            throw new RefusedException(call.name()
                    + " never finds a decimal among other numbers. Write the first of them as decimal(...)");
        }
        Optional<String> itemType = VALUES.stream()
                .filter(type -> trees.holds(items, Collection.class, type))
                .findFirst()
                .map(Class::getSimpleName);
        Optional<String> wantedType = valueType(wanted);
        boolean hasOtherType = wantedType.isPresent() && !wantedType.equals(itemType);
        if (hasDecimals(call.arguments()) || (hasOtherType && amongNumbers && operand.isNumber())) {
            return Optional.of(rewriter.format(
                    "%s.%s(%s, %s)",
                    Operands.class,
                    call.name(),
                    new MemberRule(trees, rewriter).required(items),
                    rewriter.argument(wanted)));
        }
        if (hasOtherType && itemType.isPresent()) {
            throw new RefusedException("%s never finds a value of type %s among items of type %s"
                    .formatted(call.name(), wantedType.orElseThrow(), itemType.get()));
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
