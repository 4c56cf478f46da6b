package dev.isobar.compiler.generate;

import dev.isobar.compiler.expression.JavaLiterals;
import dev.isobar.model.declaration.ResolvedText;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hands each literal of an expression that a parameter went into to the {@link SourceUnit}. A parameter anywhere else is fixed. */
final class ExpressionLiterals {
    private ExpressionLiterals() {}

    static String write(ResolvedText java, SourceUnit unit) {
        if (java.spans().isEmpty()) {
            return java.text();
        }
        List<MatchResult> literals = JavaLiterals.in(java.text());
        StringBuilder written = new StringBuilder(java.text());
        for (int i = literals.size() - 1; i >= 0; i--) {
            MatchResult at = literals.get(i);
            ResolvedText literal = java.substring(at.start(), at.end());
            Optional<String> replacement =
                    literal.text().startsWith("\"") ? string(literal, unit) : constant(literal, unit);
            replacement
                    .filter(unused -> unit.readsArguments(literal))
                    .ifPresent(code -> written.replace(at.start(), at.end(), code));
        }
        return written.toString();
    }

    private static Optional<String> string(ResolvedText literal, SourceUnit unit) {
        String java = literal.text();
        ResolvedText text = ResolvedText.of("");
        int done = 1;
        for (ResolvedText.Span span : literal.spans()) {
            if (!span.isIntact()) {
                return Optional.empty();
            }
            // A placeholder that stood outside quotes has brought its own, and its span includes them.
            int start = Math.max(1, span.start());
            int end = Math.min(java.length() - 1, span.end());
            String value = unescaped(java.substring(start, end));
            text = text.plus(unescaped(java.substring(done, start)))
                    .plus(new ResolvedText(
                            value, List.of(new ResolvedText.Span(span.placeholder(), 0, value.length())), false));
            done = end;
        }
        String code = unit.text(text.plus(unescaped(java.substring(done, java.length() - 1))));
        return Optional.of(code.contains(" + ") ? "(" + code + ")" : code);
    }

    private static String unescaped(String java) {
        return Pattern.compile("\\\\(?:u+(\\p{XDigit}{4})|[0-3]?[0-7]{1,2}|[btnfrs\"'\\\\])")
                .matcher(java)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group().translateEscapes()
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    private static Optional<String> constant(ResolvedText literal, SourceUnit unit) {
        String java = literal.text().replaceAll("[()]", "");
        Object value;
        if (java.matches("true|false")) {
            value = Boolean.valueOf(java);
        } else if (java.matches("-?\\d{1,9}")) {
            value = Integer.valueOf(java);
        } else if (java.matches("-?\\d{1,18}[lL]")) {
            value = Long.valueOf(java.substring(0, java.length() - 1));
        } else if (java.matches("-?\\d+(\\.\\d*[dD]?|[dD])")) {
            value = Double.valueOf(java);
        } else {
            return Optional.empty();
        }
        String code = unit.constant(literal, value);
        return Optional.of(literal.text().startsWith("(") ? "(" + code + ")" : code);
    }
}
