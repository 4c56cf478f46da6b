package dev.isobar.compiler.assist;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import dev.isobar.compiler.javac.CodeError;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.model.declaration.Placeholder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;

/**
 * A file or an expression as javac parses it, with no types.
 *
 * @param text with a name of the same length in place of each {@code ${parameter}}
 * @param offset where the text starts in {@code unit}
 */
record ParsedText(
        String text, CompilationUnitTree unit, SourcePositions positions, int offset, List<CodeError> errors) {
    private static final String HEAD = "class E { Object value = (\n";
    private static final String TAIL = "\n); }";

    /** Parses versions of a source's text in one task, since creating a task costs far more than parsing. */
    static List<ParsedText> of(SourceText source, List<String> versions) throws IOException {
        boolean isExpression = source instanceof SourceText.OfExpression;
        int offset = isExpression ? HEAD.length() : 0;
        List<String> texts = versions.stream()
                .map(text -> isExpression ? masked(text) : text)
                .toList();
        List<JavaFileObject> files = IntStream.range(0, texts.size())
                .mapToObj(i -> Javac.source("Version" + i, isExpression ? HEAD + texts.get(i) + TAIL : texts.get(i)))
                .toList();
        try (Javac javac = new Javac(List.of(), Runtime.version().feature())) {
            JavacTask task = javac.task(files);
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            List<ParsedText> parsed = new ArrayList<>();
            for (CompilationUnitTree unit : task.parse()) {
                JavaFileObject file = files.get(parsed.size());
                List<CodeError> errors = javac.errors().stream()
                        .filter(error -> file.equals(error.getSource()))
                        .map(error -> new CodeError(TextRange.of(error).moved(-offset), error.getMessage(Locale.ROOT)))
                        .toList();
                parsed.add(new ParsedText(texts.get(parsed.size()), unit, positions, offset, errors));
            }
            return parsed;
        }
    }

    private static String masked(String expression) {
        return Placeholder.PATTERN
                .matcher(expression)
                .replaceAll(found -> "x".repeat(found.group().length()));
    }

    /** Where a tree is in the text. */
    TextRange range(Tree tree) {
        return new TextRange((int) positions.getStartPosition(unit, tree), (int) positions.getEndPosition(unit, tree))
                .moved(-offset);
    }
}
