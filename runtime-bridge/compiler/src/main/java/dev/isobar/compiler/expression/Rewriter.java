package dev.isobar.compiler.expression;

import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.model.declaration.ResolvedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Writes an expression's trees as Java, by some rules. Text that no rule replaces stays as the user wrote it. */
final class Rewriter {
    /** Gives the Java for a tree that it applies to. It asks the rewriter for the Java of that tree's parts. */
    interface Rule {
        Optional<ResolvedText> rewrite(Tree tree);
    }

    /** The expression cannot be used, for the reason in the message. */
    static final class RefusedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private transient Optional<TextRange> range = Optional.empty();

        RefusedException(String message) {
            super(message, null, false, false);
        }

        /** Blames a tree, unless a part of it has been blamed. */
        RefusedException at(TypedTrees trees, Tree tree) {
            range = range.or(() -> Optional.of(new TextRange(trees.start(tree), trees.end(tree))));
            return this;
        }

        Optional<TextRange> range() {
            return range;
        }
    }

    private final TypedTrees trees;
    private final List<Rule> rules = new ArrayList<>();
    private final IdentityHashMap<Tree, Optional<ResolvedText>> rewritten = new IdentityHashMap<>();
    private final Set<String> imports = new TreeSet<>();

    Rewriter(TypedTrees trees) {
        this.trees = trees;
    }

    /** The first rule that applies to a tree wins. */
    Rewriter with(BiFunction<TypedTrees, Rewriter, Rule> rule) {
        rules.add(rule.apply(trees, this));
        return this;
    }

    ResolvedText java(Tree tree) {
        return replacing(tree, List.of(), this::java);
    }

    /** Without parentheses, except those of a parameter's negative value, which belong to that value. */
    ResolvedText argument(Tree tree) {
        return tree instanceof ParenthesizedTree parentheses
                        && trees.source(tree).spans().size()
                                == trees.source(parentheses.getExpression())
                                        .spans()
                                        .size()
                ? argument(parentheses.getExpression())
                : java(tree);
    }

    /** Ready for a dot after it, or a cast before it. */
    ResolvedText primary(Tree tree) {
        return Syntax.isPrimary(tree) ? java(tree) : format("(%s)", java(tree));
    }

    /** The tree, with these parts of it written by {@code part}, and the rest by the rules. */
    ResolvedText replacing(Tree tree, List<? extends Tree> parts, Function<Tree, ResolvedText> part) {
        Optional<ResolvedText> whole = parts.isEmpty() ? rewritten(tree) : Optional.empty();
        if (whole.isPresent()) {
            return whole.get();
        }
        SortedMap<Tree, ResolvedText> changes = new TreeMap<>(Comparator.comparingInt(trees::start));
        collect(tree, child -> parts.contains(child) ? Optional.of(part.apply(child)) : rewritten(child), changes);
        ResolvedText java = ResolvedText.of("");
        int done = trees.start(tree);
        for (var change : changes.entrySet()) {
            java = java.plus(trees.source(done, trees.start(change.getKey()))).plus(change.getValue());
            done = trees.end(change.getKey());
        }
        return java.plus(trees.source(done, trees.end(tree)));
    }

    private void collect(Tree parent, Rule rule, SortedMap<Tree, ResolvedText> changes) {
        for (Tree child : Syntax.children(parent)) {
            Optional<ResolvedText> changed = trees.isWritten(child) ? rule.rewrite(child) : Optional.empty();
            if (changed.isPresent()) {
                changes.put(child, changed.get());
            } else {
                collect(child, rule, changes);
            }
        }
    }

    private Optional<ResolvedText> rewritten(Tree tree) {
        if (rewritten.containsKey(tree)) {
            return rewritten.getOrDefault(tree, Optional.empty());
        }
        Optional<ResolvedText> java = Optional.empty();
        try {
            for (int i = 0; i < rules.size() && java.isEmpty(); i++) {
                java = rules.get(i).rewrite(tree);
            }
        } catch (RefusedException e) {
            throw e.at(trees, tree);
        }
        rewritten.put(tree, java);
        return java;
    }

    /** Fills each {@code %s} with a class's name, or with text as it is. */
    ResolvedText format(String template, Object... parts) {
        String[] between = template.split("%s", -1);
        ResolvedText java = ResolvedText.of(between[0]);
        for (int i = 0; i < parts.length; i++) {
            ResolvedText part = parts[i] instanceof ResolvedText text
                    ? text
                    : ResolvedText.of(parts[i] instanceof Class<?> type ? name(type) : parts[i].toString());
            java = java.plus(part).plus(between[i + 1]);
        }
        return java;
    }

    ResolvedText arguments(List<? extends Tree> arguments) {
        return ResolvedText.join(", ", arguments.stream().map(this::argument).toList());
    }

    /** Imports a class, unless a field of the same name would hide it. */
    String name(Class<?> type) {
        if (trees.expression().scope().field(type.getSimpleName()).isPresent()) {
            return type.getName();
        }
        if (!type.getPackageName().equals("java.lang")) {
            imports.add(type.getName());
        }
        return type.getSimpleName();
    }

    Set<String> imports() {
        return imports;
    }
}
