package dev.isobar.compiler.expression;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.isobar.api.Bytes;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.compiler.expression.TypedTrees.Operand;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;

/**
 * In the first stage: converts what a formula gives to its field's type, where nothing is lost by that. It also finds the
 * type that each {@code record(...)} makes.
 */
record ResultRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    /** The whole expression. */
    ResolvedText result() {
        Expression expression = trees.expression();
        boolean isCastLater =
                expression.result().javaType(expression.optional()).isPrimitive()
                        && trees.operand(trees.root()) != Operand.DECIMAL;
        return isCastLater ? rewriter.java(trees.root()) : converted(trees.root(), expression.result());
    }

    /** For a record whose place does not say its type, as in a lambda. */
    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        Optional<MethodCall> typed =
                MethodCall.of(tree).filter(call -> call.name().equals("of"));
        if (typed.isPresent()) {
            return trees.record(trees.type(typed.get().receiver()))
                    .map(type -> record(type, typed.get().arguments()));
        }
        return recordArguments(tree).map(arguments -> {
            List<Type.RecordOf> all = trees.records().inResult();
            List<Type.RecordOf> fitting = all.stream()
                    .filter(type -> all.size() == 1 || type.fields().size() == arguments.size())
                    .toList();
            if (fitting.size() != 1) {
                throw new RefusedException("record(...) needs the field's type to hold exactly one type of record with "
                        + arguments.size() + " members, and it holds " + fitting.size());
            }
            return record(fitting.get(0), arguments);
        });
    }

    private ResolvedText converted(Tree wrapped, Type type) {
        Tree tree = Syntax.unwrapped(wrapped);
        if (!Syntax.branches(tree).isEmpty() && type != Type.OBJECT && type != Type.STRING) {
            return rewriter.replacing(tree, Syntax.branches(tree), branch -> converted(branch, type));
        }
        Optional<ResolvedText> java = switch (type.kind()) {
            case DECIMAL -> Optional.of(new DecimalOperands(trees, rewriter).decimal(wrapped));
            case LONG, DOUBLE -> number(wrapped, type);
            case DATE, TIMESTAMP -> time(tree, type.javaType(true));
            case BYTES ->
                Optional.of(tree)
                        .filter(this::isArray)
                        .map(array -> rewriter.format("%s.of(%s)", Bytes.class, rewriter.java(array)));
            case LIST -> list(tree, (Type.ListOf) type);
            case RECORD -> recordArguments(tree).map(arguments -> record((Type.RecordOf) type, arguments));
            case STRING, BOOLEAN, OBJECT -> Optional.empty();
        };
        return java.orElseGet(() -> rewriter.java(wrapped));
    }

    private Optional<ResolvedText> number(Tree tree, Type type) {
        if (trees.operand(tree) == Operand.DECIMAL) {
            throw new RefusedException(
                    "This gives a decimal, which a %1$s cannot hold exactly. Make the field a decimal, or write (%1$s) (...)"
                            .formatted(type));
        }
        if (trees.operand(tree) != Operand.WHOLE) {
            return Optional.empty();
        }
        if (type == Type.DOUBLE) {
            return Optional.of(rewriter.format("(double) %s", rewriter.primary(tree)));
        }
        return trees.unboxed(tree) == TypeKind.LONG
                ? Optional.empty()
                : Optional.of(new WideningRule(trees, rewriter).asLong(tree));
    }

    private Optional<ResolvedText> time(Tree tree, Class<?> type) {
        TimeRule times = new TimeRule(trees, rewriter);
        return times.isLiteral(tree, type) ? Optional.of(times.value(tree, type)) : Optional.empty();
    }

    private Optional<ResolvedText> list(Tree tree, Type.ListOf type) {
        if (isArray(tree)) {
            return Optional.of(rewriter.format("%s.asList(%s)", Arrays.class, rewriter.java(tree)));
        }
        if (trees.is(tree, Stream.class)) {
            return Optional.of(rewriter.primary(tree).plus(".toList()"));
        }
        if (trees.is(tree, Set.class)) {
            return Optional.of(rewriter.primary(tree).plus(".stream().toList()"));
        }
        return MethodCall.of(tree)
                .filter(call -> (call.name().equals("of") && trees.is(call.receiver(), List.class))
                        || (call.name().equals("asList") && trees.is(call.receiver(), Arrays.class)))
                .filter(call ->
                        type.item() == Type.BYTES || call.arguments().stream().noneMatch(this::isArray))
                .map(call -> rewriter.replacing(tree, call.arguments(), item -> converted(item, type.item())));
    }

    private ResolvedText record(Type.RecordOf type, List<Tree> arguments) {
        if (arguments.size() != type.fields().size()) {
            throw new RefusedException("record(...) needs a value for each of " + String.join(", ", type.names()));
        }
        if (arguments.size() > RecordClasses.MAX_ARGUMENTS) {
            throw new RefusedException("record(...) can have " + RecordClasses.MAX_ARGUMENTS + " members");
        }
        List<ResolvedText> members = IntStream.range(0, arguments.size())
                .mapToObj(i -> converted(arguments.get(i), type.fields().get(i).type()))
                .toList();
        return rewriter.format("%s.of(%s)", trees.records().javaType(type, true), ResolvedText.join(", ", members));
    }

    private static Optional<List<Tree>> recordArguments(Tree tree) {
        return tree instanceof MethodInvocationTree call
                        && call.getMethodSelect() instanceof IdentifierTree name
                        && name.getName().contentEquals("record")
                ? Optional.of(List.copyOf(call.getArguments()))
                : Optional.empty();
    }

    private boolean isArray(Tree tree) {
        return trees.type(tree).getKind() == TypeKind.ARRAY;
    }
}
