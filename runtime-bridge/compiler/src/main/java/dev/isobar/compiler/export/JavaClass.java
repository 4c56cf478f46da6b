package dev.isobar.compiler.export;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.isobar.compiler.javac.Javac;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The text of a generated class, and where its parts are.
 *
 * @param head from the class's modifiers to its opening brace
 * @param modifiers those of each method but main
 */
record JavaClass(String text, Span head, Span main, List<Span> modifiers, List<Literal> literals) {
    record Span(int start, int end) {}

    record Literal(Span span, Object value) {}

    /** Text to stand in place of a span. */
    record Edit(Span span, String java) {}

    static JavaClass parse(String text) throws IOException {
        try (Javac javac = new Javac(List.of())) {
            JavacTask task = javac.task(List.of(Javac.source("Topology", text)));
            CompilationUnitTree unit = task.parse().iterator().next();
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            Function<Tree, Span> span = tree ->
                    new Span((int) positions.getStartPosition(unit, tree), (int) positions.getEndPosition(unit, tree));
            ClassTree type = (ClassTree) unit.getTypeDecls().get(0);
            Map<Boolean, List<MethodTree>> methods = type.getMembers().stream()
                    .filter(MethodTree.class::isInstance)
                    .map(MethodTree.class::cast)
                    .collect(
                            Collectors.partitioningBy(method -> method.getName().contentEquals("main")));
            List<Literal> literals = new ArrayList<>();
            new TreeScanner<@Nullable Void, @Nullable Void>() {
                @Override
                public @Nullable Void visitLiteral(LiteralTree literal, @Nullable Void unused) {
                    if (literal.getValue() != null) {
                        literals.add(new Literal(span.apply(literal), literal.getValue()));
                    }
                    return null;
                }
            }.scan(type, null);
            literals.sort(Comparator.comparingInt(literal -> literal.span().start()));
            int start = span.apply(type).start();
            return new JavaClass(
                    text,
                    new Span(start, text.indexOf('{', start) + 1),
                    span.apply(requireNonNull(methods.get(true)).get(0)),
                    requireNonNull(methods.get(false)).stream()
                            .map(method -> span.apply(method.getModifiers()))
                            .toList(),
                    literals);
        }
    }

    String at(Span span) {
        return text.substring(span.start(), span.end());
    }

    /** Whether the two differ only in their literals and their line breaks. */
    boolean hasTheShapeOf(JavaClass other) {
        return shape().equals(other.shape());
    }

    /** The spans must not overlap. */
    String with(List<Edit> edits) {
        StringBuilder edited = new StringBuilder(text);
        edits.stream()
                .sorted(Comparator.comparingInt(edit -> -edit.span().start()))
                .forEach(edit -> edited.replace(edit.span().start(), edit.span().end(), edit.java()));
        return edited.toString();
    }

    private String shape() {
        return with(literals.stream()
                        .map(literal -> new Edit(literal.span(), "#"))
                        .toList())
                .replaceAll("\\s+", "");
    }
}
