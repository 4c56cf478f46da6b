package dev.isobar.components.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.PageKey;
import dev.isobar.api.Secrets;
import java.net.URLDecoder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks a browser's token. It reads the key each time, so that a key that is uploaded later takes effect. */
record PageAccess(String card, Secrets secrets) {
    /** Not Authorization, which a proxy in front of the page may need for a login of its own. */
    static final String HEADER = "Page-Token";

    /** What to tell a browser that is refused. */
    Optional<String> refusal(int port, @Nullable String token) {
        Optional<PageKey> key = key();
        if (key.isEmpty()) {
            return Optional.of(
                    "The topology was submitted without the secret %s, so no link opens this page. Set %s, and submit it again."
                            .formatted(PageKey.SECRET, Secrets.variable(PageKey.SECRET)));
        }
        return token != null && key.get().opens(card, port, decoded(token))
                ? Optional.empty()
                : Optional.of(
                        "This link does not have the page's token. Get the link from Isobar's window, or from isobar pages.");
    }

    private Optional<PageKey> key() {
        try {
            return Optional.of(secrets.reveal("${secret:" + PageKey.SECRET + "}"))
                    .filter(value -> !value.isEmpty())
                    .map(PageKey::new);
        } catch (IllegalStateException noValue) {
            return Optional.empty();
        }
    }

    /** A browser escapes some characters of a fragment, and a plus is none of them. */
    private static String decoded(String token) {
        try {
            return URLDecoder.decode(token.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return token;
        }
    }
}
