package dev.isobar.compiler.generate;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.isobar.compiler.javac.Javac;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Breaks a long chain of calls, such as one for each of 1,000 columns, into statements. Javac follows a chain by
 * recursion, and would run out of stack.
 */
final class LongChains {
    private static final int MAX_CALLS = 100;
    private static final Pattern NEXT_CALL = Pattern.compile("\\)\\s*\\.");
    private static final String HEAD = "class Chains { void method() {\n";

    private LongChains() {}

    /** The same statements, with the start of each long chain held in a variable. */
    static String split(String statements) {
        if (NEXT_CALL.matcher(statements).results().count() < MAX_CALLS) {
            return statements;
        }
        try (Javac javac = new Javac(List.of())) {
            String java = HEAD + statements + "\n}}";
            for (int number = 1; ; number++) {
                Optional<String> shorter = withVariable(javac, java, unusedName("part" + number, java));
                if (shorter.isEmpty()) {
                    return java.substring(HEAD.length(), java.length() - 3);
                }
                java = shorter.get();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A lambda declares the fields that it reads, and cannot hide a variable of the same name. */
    private static String unusedName(String name, String java) {
        return java.contains(name) ? unusedName(name + "_", java) : name;
    }

    private static Optional<String> withVariable(Javac javac, String java, String name) throws IOException {
        JavacTask task = javac.task(List.of(Javac.source("Chains", java)));
        CompilationUnitTree unit = task.parse().iterator().next();
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        MethodTree method = (MethodTree)
                ((ClassTree) unit.getTypeDecls().get(0)).getMembers().get(0);
        for (StatementTree statement : method.getBody().getStatements()) {
            Tree firstCalls = new Finder().scan(statement, null);
            if (firstCalls != null) {
                int before = (int) positions.getStartPosition(unit, statement);
                int from = (int) positions.getStartPosition(unit, firstCalls);
                int to = (int) positions.getEndPosition(unit, firstCalls);
                return Optional.of(java.substring(0, before) + "var " + name + " = " + java.substring(from, to) + ";\n"
                        + java.substring(before, from) + name + java.substring(to));
            }
        }
        return Optional.empty();
    }

    /** Finds the first calls of a chain that is too long. It leaves the user's expressions alone. */
    private static final class Finder extends TreeScanner<@Nullable Tree, @Nullable Void> {
        @Override
        public @Nullable Tree visitMethodInvocation(MethodInvocationTree last, @Nullable Void unused) {
            List<Tree> calls = new ArrayList<>();
            ExpressionTree next = last;
            while (next instanceof MethodInvocationTree call
                    && call.getMethodSelect() instanceof MemberSelectTree method) {
                calls.add(call);
                next = method.getExpression();
            }
            return calls.size() > MAX_CALLS
                    ? calls.get(calls.size() - MAX_CALLS)
                    : super.visitMethodInvocation(last, null);
        }

        @Override
        public @Nullable Tree visitLambdaExpression(LambdaExpressionTree lambda, @Nullable Void unused) {
            return null;
        }

        @Override
        public @Nullable Tree visitClass(ClassTree anonymous, @Nullable Void unused) {
            return null;
        }

        @Override
        public @Nullable Tree reduce(@Nullable Tree one, @Nullable Tree other) {
            return one == null ? other : one;
        }
    }
}
