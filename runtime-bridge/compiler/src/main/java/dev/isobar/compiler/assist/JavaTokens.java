package dev.isobar.compiler.assist;

import dev.isobar.compiler.javac.TextRange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells code from comments and quoted text, which javac's public API does not. Each sign is a token of its own. */
public final class JavaTokens {
    private static final Pattern TOKEN = Pattern.compile("(?s)//[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z)"
            + "|\"\"\"(?:[^\\\\\"]++|\\\\.|\"(?!\"\"))*+(?:\"\"\")?"
            + "|\"(?:[^\"\\\\\\r\\n]++|\\\\[^\\r\\n])*+\"?|'(?:[^'\\\\\\r\\n]++|\\\\[^\\r\\n])*+'?"
            + "|\\p{javaJavaIdentifierPart}++|[^ \\t\\f\\r\\n]");
    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";

    record Token(int start, String text) {
        int end() {
            return start + text.length();
        }

        TextRange range() {
            return new TextRange(start, end());
        }

        boolean is(String other) {
            return text.equals(other);
        }

        boolean isComment() {
            return text.startsWith("//") || text.startsWith("/*");
        }

        boolean isName() {
            return Character.isJavaIdentifierStart(text.codePointAt(0));
        }

        boolean opens() {
            return OPENING.contains(text);
        }

        boolean closes() {
            return CLOSING.contains(text);
        }

        String closer() {
            return String.valueOf(CLOSING.charAt(OPENING.indexOf(text)));
        }
    }

    private JavaTokens() {}

    static List<Token> of(String java) {
        return TOKEN.matcher(java)
                .results()
                .map(found -> new Token(found.start(), found.group()))
                .toList();
    }

    /** Without the comments. */
    static List<Token> code(String java) {
        return of(java).stream().filter(token -> !token.isComment()).toList();
    }

    public static int startOfWord(String text, int end) {
        int start = end;
        while (start > 0 && Character.isJavaIdentifierPart(text.codePointBefore(start))) {
            start = text.offsetByCodePoints(start, -1);
        }
        return start;
    }

    /** The name that an offset is in or at the end of, outside comments and quoted text. */
    static Optional<Token> nameAt(String java, int offset) {
        return of(java).stream()
                .filter(token -> token.isName() && token.start() <= offset && offset <= token.end())
                .findFirst();
    }

    /** The brackets that are still open at the end of a text, the innermost first. */
    static List<Token> unclosed(String java) {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : of(java)) {
            if (token.opens()) {
                open.push(token);
            } else if (token.closes() && open.stream().anyMatch(bracket -> token.is(bracket.closer()))) {
                Token closed;
                do {
                    closed = open.pop();
                } while (!token.is(closed.closer()));
            }
        }
        return List.copyOf(open);
    }
}
