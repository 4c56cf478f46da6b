package dev.isobar.app.code;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours Java source. */
final class JavaSyntax {
    private static final List<String> STYLES = List.of("comment", "string", "number");
    private static final Pattern TOKEN = Pattern.compile("(?<comment>//[^\\n]*|/\\*(?s:.*?)\\*/)"
            + "|(?<string>\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)++')"
            + "|(?<number>\\d[\\w.]*)"
            + "|\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

    private JavaSyntax() {}

    static StyleSpans<Collection<String>> spans(String source) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        Matcher token = TOKEN.matcher(source);
        int end = 0;
        while (token.find()) {
            spans.add(List.of(), token.start() - end);
            spans.add(
                    List.of(STYLES.stream()
                            .filter(style -> token.group(style) != null)
                            .findFirst()
                            .orElseGet(() -> styleOfWord(token.group()))),
                    token.end() - token.start());
            end = token.end();
        }
        return spans.add(List.of(), source.length() - end).create();
    }

    private static String styleOfWord(String word) {
        if (javax.lang.model.SourceVersion.isKeyword(word)) {
            return "keyword";
        }
        return Character.isUpperCase(word.charAt(0)) ? "class-name" : "plain";
    }
}
