package dev.isobar.model.declaration;

import java.util.List;
import java.util.regex.Pattern;

/** The {@code ${secret:name}} references in a property. Their values are filled in only inside a worker. */
public final class SecretReferences {
    private static final Pattern USE = Pattern.compile("\\$\\{secret:([A-Za-z0-9_-]+)}");
    private static final Pattern LITERAL_PASSWORD =
            Pattern.compile("(?i)://[^/@:]*:[^/@]+@|[?&;](\\w*(password|pwd|token|secret|api_?key))=[^&;]");

    private SecretReferences() {}

    public static List<String> namesIn(String text) {
        return USE.matcher(text).results().map(use -> use.group(1)).toList();
    }

    public static boolean isReference(String text) {
        return USE.matcher(text).matches();
    }

    /** Whether an address spells out a password or token. */
    public static boolean isExposedIn(String address) {
        return LITERAL_PASSWORD
                .matcher(USE.matcher(address.replace("=${secret:", "=&${secret:"))
                        .replaceAll(""))
                .find();
    }
}
