package dev.isobar.compiler.expression;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.isobar.components.expression.Operands;
import dev.isobar.model.declaration.ResolvedText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** In the second stage: a decimal becomes text with no exponent, and a record becomes JSON, as in the sinks. */
record TextRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        if ((tree.getKind() == Tree.Kind.PLUS || tree.getKind() == Tree.Kind.PLUS_ASSIGNMENT)
                && trees.is(tree, String.class)) {
            return spelling(tree, Syntax.children(tree));
        }
        if (tree instanceof MemberReferenceTree reference && spellsDecimals(reference)) {
            return Optional.of(rewriter.format("%s::text", Operands.class));
        }
        return MethodCall.of(tree).flatMap(this::method);
    }

    private Optional<ResolvedText> method(MethodCall call) {
        Tree receiver = call.receiver();
        if (call.is("toString", 0) && trees.mayHoldDecimals(receiver)) {
            return Optional.of(
                    rewriter.format("%s.text(%s)", Operands.class, new MemberRule(trees, rewriter).required(receiver)));
        }
        boolean spells = (call.is("valueOf", 1) && trees.is(receiver, String.class))
                || (call.is("toString", 1) && trees.is(receiver, Objects.class))
                || (call.is("append", 1) && trees.is(receiver, StringBuilder.class));
        return spells ? spelling(call.tree(), call.arguments()) : Optional.empty();
    }

    /** As in {@code prices.stream().map(String::valueOf)}. */
    private boolean spellsDecimals(MemberReferenceTree reference) {
        Tree owner = reference.getQualifierExpression();
        boolean isOfClass = trees.element(owner)
                .filter(element -> element.getKind().isClass())
                .isPresent();
        boolean spells = reference.getName().contentEquals("toString")
                || (reference.getName().contentEquals("valueOf") && trees.is(owner, String.class));
        return isOfClass
                && spells
                && trees.parent(reference)
                        .flatMap(MethodCall::of)
                        .filter(call -> Stream.of(Stream.class, Optional.class)
                                .anyMatch(container -> trees.holds(call.receiver(), container, BigDecimal.class)))
                        .isPresent();
    }

    private Optional<ResolvedText> spelling(Tree tree, List<Tree> parts) {
        List<Tree> values = parts.stream().filter(trees::mayHoldDecimals).toList();
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(rewriter.replacing(
                        tree,
                        values,
                        value -> rewriter.format("%s.text(%s)", Operands.class, rewriter.argument(value))));
    }
}
