package dev.isobar.app.design.code;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours source text. */
enum SyntaxHighlighter {
    JAVA(".java", Tokens.C_COMMENT, Tokens.TRIPLE_QUOTED + "|" + Tokens.QUOTED, 4, """
            abstract assert boolean break byte case catch char class continue default do double else enum extends false final
            finally float for if implements import instanceof int interface long new null package permits private protected
            public record return sealed short static super switch synchronized this throw throws transient true try var void
            volatile while yield"""),
    PYTHON(".py", "#[^\\n]*", Tokens.TRIPLE_QUOTED + "|'''(?s:.*?)'''|" + Tokens.QUOTED, 4, """
            False None True and as assert async await break class continue def del elif else except finally for from global if
            import in is lambda nonlocal not or pass raise return self try while with yield"""),
    JAVASCRIPT(".js", Tokens.C_COMMENT, "`[^`]*+`|" + Tokens.QUOTED, 2, """
            async await break case catch class const continue default delete do else export extends false finally for function
            get if import in instanceof let new null of return static super switch this throw true try typeof undefined var void
            while yield"""),
    CSHARP(".cs", Tokens.C_COMMENT, "@\"[^\"]*+\"|" + Tokens.QUOTED, 4, """
            abstract as async await base bool break byte case catch char class const continue decimal default do double else enum
            false finally float for foreach if in int interface internal is lock long namespace new null object out override
            private protected public readonly ref return sealed static string struct switch this throw true try using var
            virtual void while"""),
    XML(".xml", "<!--(?s:.*?)-->", "\"[^\"<]*+\"", 2, ""),
    PLAIN("", Tokens.NONE, Tokens.NONE, 4, "");

    private static final class Tokens {
        static final String C_COMMENT = "//[^\\n]*|/\\*(?s:.*?)\\*/";
        static final String TRIPLE_QUOTED = "\"\"\"(?s:.*?)\"\"\"";
        static final String QUOTED = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'";
        static final String NONE = "(?!)";
    }

    private static final List<String> STYLES = List.of("comment", "string", "number");

    private final String extension;
    private final Pattern tokens;
    private final int indent;
    private final String keywords;

    SyntaxHighlighter(String extension, String comment, String string, int indent, String keywords) {
        this.extension = extension;
        this.indent = indent;
        this.keywords = " " + keywords.replace('\n', ' ') + " ";
        this.tokens = Pattern.compile("(?<comment>" + comment + ")|(?<string>" + string + ")|(?<number>"
                + (keywords.isEmpty() ? Tokens.NONE : "\\d[\\w.]*")
                + ")|\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
    }

    static SyntaxHighlighter of(Path file) {
        return Stream.of(values())
                .filter(syntax -> file.toString().endsWith(syntax.extension))
                .findFirst()
                .orElseThrow();
    }

    /** One level of indentation. */
    String indent() {
        return " ".repeat(indent);
    }

    /** What makes a line a comment. Empty in a language that has none. */
    String commentStart() {
        return switch (this) {
            case JAVA, JAVASCRIPT, CSHARP -> "//";
            case PYTHON -> "#";
            case XML -> "<!--";
            case PLAIN -> "";
        };
    }

    String commentEnd() {
        return this == XML ? "-->" : "";
    }

    StyleSpans<Collection<String>> spans(String source) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        Matcher token = tokens.matcher(source);
        int end = 0;
        while (token.find()) {
            spans.add(List.of(), token.start() - end);
            String style = STYLES.stream()
                    .filter(group -> token.group(group) != null)
                    .findFirst()
                    .orElseGet(() -> styleOfWord(source, token));
            spans.add(List.of(style), token.end() - token.start());
            end = token.end();
        }
        return spans.add(List.of(), source.length() - end).create();
    }

    private String styleOfWord(String source, Matcher word) {
        if (keywords.isBlank()) {
            boolean isTag = source.startsWith("<", word.start() - 1) || source.startsWith("</", word.start() - 2);
            return this == XML && isTag ? "class-name" : "plain";
        }
        if (keywords.contains(" " + word.group() + " ")) {
            return "keyword";
        }
        return Character.isUpperCase(word.group().charAt(0)) ? "class-name" : "plain";
    }
}
