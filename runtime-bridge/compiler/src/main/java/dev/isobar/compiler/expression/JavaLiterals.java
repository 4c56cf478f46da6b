package dev.isobar.compiler.expression;

import dev.isobar.model.declaration.ResolvedText;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the strings, numbers and flags in a Java expression, without parsing it. */
public final class JavaLiterals {
    /** Comments, names, characters and text blocks are matched only to be passed over. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\"\"\"(?:[^\\\\\"]++|\\\\.|\"(?!\"\"))*+\"\"\"|'(?:[^'\\\\]++|\\\\.)*+'|//[^\\n]*|/\\*.*?\\*/"
                    + "|(\"(?:[^\"\\\\]++|\\\\.)*+\"|\\(-\\d[\\w.]*+\\)|\\.?\\d[\\w.]*+|(?:true|false)(?!\\p{javaJavaIdentifierPart}))"
                    + "|\\p{javaJavaIdentifierPart}++");

    private static final Pattern WHOLE = Pattern.compile("(?:\\(-)?([1-9]\\d{9,18})\\)?");

    private JavaLiterals() {}

    /** A negative number in parentheses, as a parameter's value is written, counts as one literal. */
    public static List<MatchResult> in(String java) {
        return TOKEN.matcher(java)
                .results()
                .filter(token -> token.group(1) != null)
                .toList();
    }

    /** With an L after each whole number that is too large for an int. */
    static ResolvedText withLongSuffixes(ResolvedText java) {
        ResolvedText done = ResolvedText.of("");
        int at = 0;
        for (MatchResult literal : in(java.text())) {
            var whole = WHOLE.matcher(literal.group().replace("_", ""));
            if (whole.matches()) {
                int end = literal.end() - (literal.group().endsWith(")") ? 1 : 0);
                boolean isNegative =
                        literal.group().startsWith("(") || java.text().startsWith("-", literal.start() - 1);
                if (Double.parseDouble(whole.group(1)) > Integer.MAX_VALUE + (isNegative ? 1.0 : 0.0)) {
                    done = done.plus(java.slice(at, end)).plus("L");
                    at = end;
                }
            }
        }
        return done.plus(java.slice(at, java.text().length()));
    }
}
