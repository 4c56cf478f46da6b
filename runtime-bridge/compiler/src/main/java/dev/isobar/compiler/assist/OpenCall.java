package dev.isobar.compiler.assist;

import dev.isobar.compiler.assist.JavaTokens.Token;
import java.util.List;
import java.util.Optional;
import javax.lang.model.SourceVersion;

/**
 * The call whose arguments the caret is in.
 *
 * @param argument how many arguments come before the caret's
 */
record OpenCall(Token name, int argument) {
    static Optional<OpenCall> at(String text, int caret) {
        String before = text.substring(0, caret);
        List<Token> tokens = JavaTokens.code(before);
        return JavaTokens.unclosed(before).stream()
                .takeWhile(bracket -> !bracket.is("{"))
                .filter(bracket -> bracket.is("("))
                .map(tokens::indexOf)
                .flatMap(open ->
                        nameBefore(tokens, open).map(name -> new OpenCall(name, commasAfter(tokens, open))).stream())
                .findFirst();
    }

    /** Passes over the type arguments of {@code new HashMap<>(}. */
    private static Optional<Token> nameBefore(List<Token> tokens, int open) {
        int at = open - 1;
        for (int depth = 0; at >= 0 && (depth > 0 || tokens.get(at).is(">")); at--) {
            Token token = tokens.get(at);
            if (!token.isName() && !"<>,.?[]".contains(token.text())) {
                return Optional.empty();
            }
            depth += token.is(">") ? 1 : token.is("<") ? -1 : 0;
        }
        return at < 0
                ? Optional.empty()
                : Optional.of(tokens.get(at)).filter(name -> name.isName() && !SourceVersion.isKeyword(name.text()));
    }

    private static int commasAfter(List<Token> tokens, int open) {
        int commas = 0;
        int depth = 0;
        for (Token token : tokens.subList(open + 1, tokens.size())) {
            depth += token.opens() ? 1 : token.closes() ? -1 : 0;
            commas += depth == 0 && token.is(",") ? 1 : 0;
        }
        return commas;
    }
}
