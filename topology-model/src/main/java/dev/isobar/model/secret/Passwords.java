package dev.isobar.model.secret;

import dev.isobar.api.Secrets;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The one rule for what is a secret: it tells passwords, keys and tokens by their names and their surroundings. */
public final class Passwords {
    private static final String UNAMBIGUOUS = "passwords?|passwd|passphrase|pwd";
    private static final String PASSWORD = UNAMBIGUOUS + "|(?<![a-z])(?:pass|pw)|(?-i:(?<=[a-z])Pass)";
    private static final String OTHER =
            "secret|token|authorization|(?:api|access|secret|private|account|policy|shared|sas|auth|encryption|signing|license)[._-]?key";
    private static final Pattern ENDS_IN_PASSWORD = Pattern.compile("(?i)(?:" + PASSWORD + ")\\d*$");
    private static final Pattern ENDS_IN_EITHER =
            Pattern.compile("(?i)(?:" + PASSWORD + "|" + OTHER + ")\\d*$|basic\\.auth\\.user\\.info$");
    private static final Pattern MENTIONED = Pattern.compile("(?i)passw|pwd|credential|jaas|\\.auth\\b|" + OTHER);
    private static final Pattern IN_COMMENT =
            Pattern.compile("(?i)\\b(?:password|passphrase|secret|token|(?:api|access) key)\\b");
    private static final Pattern TAKES_A_LOGIN = Pattern.compile("(?i).*(?:credentials?|auth|authentication|login)");

    /** Storm's classes whose constructors take a password, with its position. */
    private static final Map<String, Integer> POSITIONS = Map.of(
            "org.apache.storm.redis.common.config.JedisPoolConfig", 3,
            "org.apache.storm.redis.common.config.JedisClusterConfig", 3,
            "org.apache.storm.eventhubs.spout.EventHubSpoutConfig", 1);

    private static final String SETTING = "(?:" + PASSWORD + "|" + OTHER + "|(?<![a-z])sig)";

    /** The one group that matches is the password. */
    private static final Pattern EMBEDDED = Pattern.compile("(?i)"
            + String.join(
                    "|",
                    "://[^/@:\\s]{0,200}:([^/\\s]{1,500})@",
                    "jdbc:oracle:\\w+:[^/@\\s]{1,200}/([^@\\s]{1,500})@",
                    SETTING + "\"? ?[=:] ?\"([^\"]+)\"",
                    SETTING + " ?= ?'([^']+)'",
                    "[?&;][\\w.-]{0,60}?" + SETTING + "=([^&;\"'][^&;]*)",
                    SETTING + " ?= ?([^\\s;&\"'][^\\s;]*)"));

    /**
     * Replaces a {@code ${secret:name}} during the search, since its colon would look like the one before a password.
     */
    private static final String REFERENCE = "\0";

    private Passwords() {}

    public static boolean isName(String name) {
        return ENDS_IN_EITHER.matcher(name).find();
    }

    /** Whether even a number under this name is a secret. */
    public static boolean isNameOfPassword(String name) {
        return ENDS_IN_PASSWORD.matcher(name).find();
    }

    /** Whether the name can mean nothing but a password, unlike {@code firstPass}, so that a literal value may be refused. */
    public static boolean isUnambiguousName(String name) {
        return name.matches("(?i).*(?:" + UNAMBIGUOUS + ")");
    }

    public static boolean isNamedIn(String comment) {
        return IN_COMMENT.matcher(comment).find();
    }

    /** Whether a constructor of this class, or a method of this name, takes a password at this position. */
    public static boolean isAt(String callee, int position, int arguments) {
        return POSITIONS.getOrDefault(callee, -1) == position
                || (position == 1
                        && arguments == 2
                        && TAKES_A_LOGIN.matcher(callee).matches());
    }

    /** Whether the text spells out a password, in any form that {@link #replaceEmbedded} finds. A reference is none. */
    public static boolean isEmbeddedIn(String text) {
        String marked = Secrets.replaceReferences(text, name -> REFERENCE);
        return !replaceEmbedded(marked, password -> password.contains(REFERENCE) ? password : "")
                .equals(marked);
    }

    /**
     * Whether a setting of a foreign topology could hold a secret. It has false positives, so use it only where a
     * setting can be omitted.
     */
    public static boolean mayBeIn(String key, String value) {
        return !value.matches("true|false")
                && (isName(key) || MENTIONED.matcher(key + " " + value).find() || isEmbeddedIn(value));
    }

    /** Replaces each password in an address, a connection string, a JAAS line or a JVM's options. */
    public static String replaceEmbedded(String text, UnaryOperator<String> hide) {
        return EMBEDDED.matcher(text).replaceAll(found -> {
            int group = IntStream.rangeClosed(1, found.groupCount())
                    .filter(one -> found.group(one) != null)
                    .findFirst()
                    .orElseThrow();
            String password = found.group(group);
            return Matcher.quoteReplacement(text.substring(found.start(), found.start(group))
                    + (password.matches("true|false") ? password : hide.apply(password))
                    + text.substring(found.end(group), found.end()));
        });
    }
}
