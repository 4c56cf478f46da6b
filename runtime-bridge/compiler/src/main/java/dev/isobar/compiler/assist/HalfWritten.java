package dev.isobar.compiler.assist;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.assist.JavaTokens.Token;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Ends what is still open at the caret, so that javac reads the code there as it is meant. Text before the caret stays. */
final class HalfWritten {
    /** The end of a statement comes first, or else {@code input.} would take the next line for a variable's name. */
    private static final List<String> ENDINGS = List.of(";", "", " {}");

    private HalfWritten() {}

    /**
     * Tries each way to end it, and gives the first of those with the fewest syntax errors.
     *
     * @param fillers what may be put in at the caret
     */
    static String finished(SourceText source, String text, int caret, List<String> fillers) throws IOException {
        Set<String> versions = new LinkedHashSet<>();
        List<Token> tokens = JavaTokens.code(text);
        int lineBreak = (text + "\n").indexOf('\n', caret);
        int lineEnd = tokens.stream()
                .filter(token -> token.start() < lineBreak)
                .mapToInt(Token::end)
                .reduce(caret, Math::max);
        for (String ending : ENDINGS) {
            for (int at : new int[] {lineEnd, caret}) {
                for (String closers : closers(text.substring(0, at))) {
                    for (String filler : fillers) {
                        versions.add(TextEdit.apply(
                                List.of(TextEdit.insert(caret, filler), TextEdit.insert(at, closers + ending)), text));
                    }
                }
            }
        }
        String unclosed = JavaTokens.unclosed(text).stream()
                .map(bracket -> (bracket.is("{") ? ";" : "") + bracket.closer())
                .collect(joining());
        fillers.forEach(
                filler -> versions.add(text.substring(0, caret) + filler + text.substring(caret) + "\n" + unclosed));
        List<String> tried = List.copyOf(versions);
        List<ParsedText> parsed = ParsedText.of(source, tried);
        int best = 0;
        for (int i = 1; i < tried.size(); i++) {
            best = parsed.get(i).errors().size() < parsed.get(best).errors().size() ? i : best;
        }
        return tried.get(best);
    }

    /** For none, one and all of the brackets that are open within the statement. */
    private static List<String> closers(String before) {
        String all = JavaTokens.unclosed(before).stream()
                .takeWhile(bracket -> !bracket.is("{"))
                .map(Token::closer)
                .collect(joining());
        return all.isEmpty() ? List.of("") : List.of("", all.substring(0, 1), all);
    }
}
