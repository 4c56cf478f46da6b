package dev.isobar.compiler.assist;

import dev.isobar.compiler.javac.CodeError;
import java.io.IOException;
import java.util.List;

/** Lays out Java by changing white space alone, and only if javac then reads the same program. */
final class JavaFormatter {
    private JavaFormatter() {}

    static Revision format(SourceText source, int columns) throws IOException {
        if (source.text().isBlank()) {
            return new Revision(List.of(), "");
        }
        ParsedText before = ParsedText.of(source, List.of(source.text())).get(0);
        boolean isFile = source instanceof SourceText.OfFile;
        if (!before.errors().isEmpty()) {
            CodeError error = before.errors().get(0);
            long line = source.text()
                            .chars()
                            .limit(Math.max(0, error.range().start()))
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            return Revision.refused(
                    "To format it, mend the syntax first. " + (isFile ? "Line " + line + ": " : "") + error.message());
        }
        Gaps gaps = new Gaps(before.text());
        new GapRules(before, gaps, isFile ? 4 : 2, isFile ? 8 : 2).apply();
        List<TextEdit> edits = gaps.edits(columns, isFile);
        ParsedText after = ParsedText.of(source, List.of(TextEdit.apply(edits, source.text())))
                .get(0);
        // A Unicode escape can spell a quote or the start of a comment, which only javac sees.
        return after.errors().isEmpty()
                        && after.unit().toString().equals(before.unit().toString())
                ? new Revision(edits, "")
                : Revision.refused("It is left as it is, since formatting would change its meaning.");
    }
}
