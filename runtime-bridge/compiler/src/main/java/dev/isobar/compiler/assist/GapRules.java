package dev.isobar.compiler.assist;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import dev.isobar.compiler.javac.TextRange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says, from javac's trees, where Java has spaces and line breaks, and how far its lines are indented. */
final class GapRules extends TreeScanner<@Nullable Void, @Nullable Void> {
    private static final Set<String> BEFORE_A_BRACKET =
            Set.of("if", "for", "while", "switch", "catch", "try", "synchronized", "return");

    private final ParsedText parsed;
    private final Gaps gaps;
    private final int level;
    private final int continuation;
    private final Deque<Tree> enclosing = new ArrayDeque<>();
    private int depth;

    /** Indents a block by {@code level}, and the further lines of a statement by {@code continuation}. */
    GapRules(ParsedText parsed, Gaps gaps, int level, int continuation) {
        this.parsed = parsed;
        this.gaps = gaps;
        this.level = level;
        this.continuation = continuation;
    }

    void apply() {
        for (int i = 1; i < gaps.size(); i++) {
            punctuate(gaps.token(i - 1), gaps.token(i), gaps.before(i));
        }
        if (parsed.offset() == 0) {
            Stream.of(parsed.unit().getImports(), parsed.unit().getTypeDecls())
                    .flatMap(List::stream)
                    .filter(tree -> isWritten(tree) && !gaps.token(first(tree)).equals(";"))
                    .forEach(tree -> startLine(first(tree), Gaps.NONE, 0));
        }
        scan(parsed.unit(), null);
        for (int i = 1; i < gaps.size(); i++) {
            if (gaps.token(i).equals(")") && gaps.opener(i) != Gaps.NONE) {
                indent(i, gaps.opener(i), 0);
            }
            if (gaps.isComment(i)) {
                int next = gaps.code(i, 1);
                indent(
                        i,
                        gaps.before(next).anchor,
                        gaps.before(next).indent + (gaps.token(next).equals("}") ? level : 0));
                gaps.before(i).space |= !gaps.token(i - 1).equals("(");
            }
        }
    }

    private static void punctuate(String before, String token, Gaps.Gap gap) {
        if (token.equals(",")
                || token.equals(";")
                || token.equals(")")
                || token.equals("]")
                || before.equals("(")
                || before.equals("[")) {
            gap.space = false;
        } else if (before.equals(",")
                || before.equals(";")
                || (token.equals("(") && BEFORE_A_BRACKET.contains(before))
                || (before.equals(")") && Character.isJavaIdentifierPart(token.codePointAt(0)))) {
            gap.space = true;
        }
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null) {
            return null;
        }
        Tree parent = Objects.requireNonNullElse(enclosing.peek(), tree);
        int deeper = continuesChain(parent, tree) ? 0 : 2;
        depth += deeper;
        if (isWritten(tree) && !(tree instanceof CompilationUnitTree)) {
            for (int i = last(tree), first = first(tree); i > first; i--) {
                indent(i, first, continuation);
            }
            arrange(parent, tree);
        }
        enclosing.push(tree);
        super.scan(tree, null);
        enclosing.pop();
        depth -= deeper;
        return null;
    }

    /** The links of {@code a && b && c} or {@code a.b().c()} are nested trees, but break together. */
    private static boolean continuesChain(Tree parent, Tree tree) {
        return parent instanceof MemberSelectTree
                || (parent instanceof MethodInvocationTree call && tree.equals(call.getMethodSelect()))
                || (parent instanceof BinaryTree && parent.getKind() == tree.getKind())
                || (parent instanceof ConditionalExpressionTree choice
                        && tree.equals(choice.getFalseExpression())
                        && tree instanceof ConditionalExpressionTree);
    }

    private void arrange(Tree parent, Tree tree) {
        if (tree instanceof BlockTree block) {
            boolean standsAlone = parent instanceof BlockTree || parent instanceof ClassTree;
            body(
                    tree,
                    standsAlone || parent instanceof LambdaExpressionTree ? tree : parent,
                    block.getStatements(),
                    !standsAlone);
        } else if (tree instanceof ClassTree type) {
            body(tree, tree, type.getMembers(), true);
        } else if (tree instanceof SwitchTree choice) {
            body(tree, tree, choice.getCases(), true);
        } else if (tree instanceof SwitchExpressionTree choice) {
            body(tree, tree, choice.getCases(), true);
        } else if (tree instanceof CaseTree branch) {
            arrangeCase(branch);
        } else if (tree instanceof IfTree choice) {
            arrangeIf(choice);
        } else if (tree instanceof TryTree attempt) {
            attempt.getCatches().forEach(clause -> follow(first(clause), tree));
            Optional.ofNullable(attempt.getFinallyBlock())
                    .ifPresent(block -> follow(gaps.code(first(block), -1), tree));
        } else if (tree instanceof DoWhileLoopTree loop) {
            follow(gaps.code(last(loop.getStatement()), 1), tree);
        } else if (tree instanceof WhileLoopTree loop) {
            nest(loop.getStatement(), tree);
        } else if (tree instanceof ForLoopTree loop) {
            nest(loop.getStatement(), tree);
        } else if (tree instanceof EnhancedForLoopTree loop) {
            sign(gaps.code(first(loop.getExpression()), -1), loop.getExpression());
            nest(loop.getStatement(), tree);
        } else if (tree instanceof ModifiersTree modifiers) {
            modifiers.getAnnotations().stream()
                    .filter(this::isWritten)
                    .forEach(note -> indent(gaps.code(last(note), 1), first(tree), 0));
        } else if (tree instanceof MethodTree method) {
            list(method.getParameters());
        } else if (tree instanceof VariableTree variable) {
            Optional.ofNullable(variable.getInitializer())
                    .filter(value -> isWritten(value)
                            && gaps.token(gaps.code(first(value), -1)).equals("="))
                    .ifPresent(value -> sign(gaps.code(first(value), -1), value));
        } else {
            arrangeExpression(tree);
        }
    }

    private void arrangeExpression(Tree tree) {
        if (tree instanceof BinaryTree binary) {
            between(binary.getLeftOperand(), binary.getRightOperand()).rank = depth;
        } else if (tree instanceof ConditionalExpressionTree choice) {
            Gaps.Gap then = between(choice.getCondition(), choice.getTrueExpression());
            between(choice.getTrueExpression(), choice.getFalseExpression()).rank = depth;
            boolean isChain = choice.getFalseExpression() instanceof ConditionalExpressionTree
                    || enclosing.peek() instanceof ConditionalExpressionTree;
            then.rank = isChain ? depth + 1 : depth;
            if (enclosing.peek() instanceof ConditionalExpressionTree outer
                    && tree.equals(outer.getFalseExpression())) {
                indent(gaps.code(last(choice.getTrueExpression()), 1), first(tree), 0);
            }
        } else if (tree instanceof AssignmentTree assignment
                && gaps.token(gaps.code(first(assignment.getExpression()), -1)).equals("=")) {
            sign(gaps.code(first(assignment.getExpression()), -1), assignment.getExpression());
        } else if (tree instanceof CompoundAssignmentTree assignment) {
            between(assignment.getVariable(), assignment.getExpression());
        } else if (tree instanceof LambdaExpressionTree lambda) {
            arrow(lambda.getBody());
        } else if (tree instanceof TypeCastTree cast) {
            gaps.before(first(cast.getExpression())).space = true;
        } else if (tree instanceof MemberSelectTree select && isWritten(select.getExpression())) {
            int dot = gaps.code(last(select.getExpression()), 1);
            gaps.before(dot).space = false;
            gaps.before(dot + 1).space = false;
            if (select.getExpression() instanceof MethodInvocationTree) {
                gaps.before(dot).rank = depth;
            }
        } else if (tree instanceof MethodInvocationTree call) {
            gaps.before(gaps.code(last(call.getMethodSelect()), 1)).space = false;
            list(call.getArguments());
        } else if (tree instanceof NewClassTree creation) {
            list(creation.getArguments());
        } else if (tree instanceof NewArrayTree array
                && array.getInitializers() != null
                && gaps.token(last(tree)).equals("}")) {
            int open = gaps.opener(last(tree));
            array.getInitializers().forEach(item -> indent(first(item), open, level));
            indent(last(tree), open, 0);
        }
    }

    private void arrangeCase(CaseTree branch) {
        if (branch.getCaseKind() == CaseTree.CaseKind.RULE) {
            arrow(branch.getBody());
            indent(first(branch.getBody()), first(branch), level);
        } else {
            branch.getStatements().stream()
                    .filter(statement -> !(statement instanceof BlockTree))
                    .forEach(statement -> startLine(first(statement), first(branch), level));
        }
    }

    private void arrangeIf(IfTree choice) {
        nest(choice.getThenStatement(), choice);
        if (choice.getElseStatement() != null) {
            follow(gaps.code(first(choice.getElseStatement()), -1), choice);
            nest(choice.getElseStatement(), choice);
        }
    }

    /** Braces, with each item on a line of its own. An enum's constants may share one. */
    private void body(Tree tree, Tree owner, List<? extends Tree> items, boolean joinsHeading) {
        int close = last(tree);
        int open = gaps.token(close).equals("}") ? gaps.opener(close) : Gaps.NONE;
        if (open == Gaps.NONE) {
            return;
        }
        int anchor = Math.min(open, first(owner));
        gaps.before(open).space = true;
        if (joinsHeading) {
            join(open);
            indent(open, anchor, 0);
        }
        for (Tree item : items) {
            if (isWritten(item) && first(item) > open) {
                boolean isConstant = tree.getKind() == Tree.Kind.ENUM
                        && gaps.token(gaps.code(first(item), -1)).equals(",");
                indent(first(item), anchor, level);
                if (!isConstant && !gaps.token(first(item)).equals(";")) {
                    startLine(first(item), anchor, level);
                }
            }
        }
        indent(close, anchor, 0);
        gaps.before(close).space = false;
        gaps.before(close).lineBreaks = close > open + 1 ? 1 : Math.min(1, gaps.before(close).lineBreaks);
    }

    /** A keyword such as {@code else}, which shares a line with the brace before it. */
    private void follow(int keyword, Tree statement) {
        indent(keyword, first(statement), 0);
        gaps.before(keyword).space = true;
        if (gaps.token(keyword - 1).equals("}")) {
            join(keyword);
        }
    }

    private void nest(Tree statement, Tree owner) {
        indent(first(statement), first(owner), level);
    }

    /** Arguments or parameters. A lone lambda stays beside its call. */
    private void list(List<? extends Tree> items) {
        if (items.isEmpty() || !items.stream().allMatch(this::isWritten)) {
            return;
        }
        int open = gaps.code(first(items.get(0)), -1);
        for (Tree item : items) {
            indent(first(item), open, continuation);
            if (items.size() > 1 || !(item instanceof LambdaExpressionTree)) {
                gaps.before(first(item)).rank = depth + 1;
            }
        }
    }

    /** Puts spaces round the operator, and returns the gap before it. */
    private Gaps.Gap between(Tree left, Tree right) {
        return sign(gaps.code(last(left), 1), right);
    }

    private void arrow(Tree body) {
        sign(gaps.code(first(body), -1) - 1, body);
    }

    private Gaps.Gap sign(int start, Tree operand) {
        gaps.before(first(operand)).space = true;
        gaps.before(start).space = true;
        return gaps.before(start);
    }

    private void join(int token) {
        if (!gaps.isComment(token - 1)) {
            gaps.before(token).lineBreaks = 0;
        }
    }

    private void startLine(int token, int anchor, int indent) {
        indent(token, anchor, indent);
        gaps.before(token).lineBreaks = Math.max(1, gaps.before(token).lineBreaks);
    }

    private void indent(int token, int anchor, int indent) {
        if (anchor < token) {
            gaps.before(token).anchor = anchor;
            gaps.before(token).indent = indent;
        }
    }

    /** False for what javac adds, and for the class round an expression. */
    private boolean isWritten(Tree tree) {
        TextRange range = parsed.range(tree);
        return range.start() >= 0
                && range.start() < range.end()
                && range.end() <= parsed.text().length();
    }

    private int first(Tree tree) {
        return gaps.at(parsed.range(tree).start());
    }

    private int last(Tree tree) {
        return gaps.at(parsed.range(tree).end() - 1);
    }
}
