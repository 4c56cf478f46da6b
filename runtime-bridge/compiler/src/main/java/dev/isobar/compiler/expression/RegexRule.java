package dev.isobar.compiler.expression;

import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.isobar.api.BoundedText;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.model.declaration.ResolvedText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.TypeElement;

/** In the second stage: a regular expression that backtracks without end rejects the record. */
record RegexRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    private static final Set<String> OF_STRING = Set.of("matches", "replaceAll", "replaceFirst", "split");

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        if (tree instanceof MemberReferenceTree reference
                && trees.is(reference.getQualifierExpression(), String.class)
                && OF_STRING.contains(reference.getName().toString())) {
            Tree text = reference.getQualifierExpression();
            if (trees.element(text).orElse(null) instanceof TypeElement) {
                throw new RefusedException("Write String::" + reference.getName() + " as a lambda");
            }
            return Optional.of(rewriter.format("%s::%s", bounded(text), reference.getName()));
        }
        return MethodCall.of(tree).flatMap(this::method);
    }

    private Optional<ResolvedText> method(MethodCall call) {
        Tree receiver = call.receiver();
        if (trees.is(receiver, String.class) && OF_STRING.contains(call.name()) && canBacktrack(call.argument(0))) {
            return Optional.of(rewriter.replacing(call.tree(), List.of(receiver), this::bounded));
        }
        if (!trees.is(receiver, Pattern.class)) {
            return Optional.empty();
        }
        return switch (call.name()) {
            case "matcher", "split", "splitAsStream" ->
                Optional.of(rewriter.replacing(call.tree(), List.of(call.argument(0)), this::bounded));
            case "matches" -> Optional.of(rewriter.replacing(call.tree(), List.of(call.argument(1)), this::bounded));
            case "asPredicate", "asMatchPredicate" ->
                Optional.of(rewriter.format("%s.%s(%s)", BoundedText.class, call.name(), rewriter.argument(receiver)));
            default -> Optional.empty();
        };
    }

    /** A plain separator cannot, and {@code String.split} is much faster with one. */
    private boolean canBacktrack(Tree pattern) {
        return trees.hasParameter(pattern)
                || !(pattern instanceof LiteralTree literal
                        && literal.getValue() instanceof String regex
                        && regex.matches("\\\\[^a-zA-Z0-9]|[^*+?{|]*"));
    }

    private ResolvedText bounded(Tree text) {
        return rewriter.format("new %s(%s)", BoundedText.class, new MemberRule(trees, rewriter).required(text));
    }
}
