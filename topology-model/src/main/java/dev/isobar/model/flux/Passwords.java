package dev.isobar.model.flux;

import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells passwords, keys and tokens by their names and their surroundings. */
final class Passwords {
    private static final String PASSWORD =
            "passwords?|passwd|passphrase|pwd|(?<![a-z])(?:pass|pw)|(?-i:(?<=[a-z])Pass)";
    private static final String OTHER =
            "secret|token|authorization|(?:api|access|secret|private|account|policy|shared|sas|auth|encryption|signing|license)[._-]?key";
    private static final Pattern ENDS_IN_PASSWORD = Pattern.compile("(?i)(?:" + PASSWORD + ")\\d*$");
    private static final Pattern ENDS_IN_EITHER =
            Pattern.compile("(?i)(?:" + PASSWORD + "|" + OTHER + ")\\d*$|basic\\.auth\\.user\\.info$");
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

    private Passwords() {}

    static boolean isName(String name) {
        return ENDS_IN_EITHER.matcher(name).find();
    }

    /** Whether even a number under this name is a secret. */
    static boolean isNameOfPassword(String name) {
        return ENDS_IN_PASSWORD.matcher(name).find();
    }

    static boolean isNamedIn(String comment) {
        return IN_COMMENT.matcher(comment).find();
    }

    /** Whether a constructor of this class, or a method of this name, takes a password at this position. */
    static boolean isAt(String callee, int position, int arguments) {
        return POSITIONS.getOrDefault(callee, -1) == position
                || (position == 1
                        && arguments == 2
                        && TAKES_A_LOGIN.matcher(callee).matches());
    }

    /** Replaces each password in an address, a connection string, a JAAS line or a JVM's options. */
    static String replaceEmbedded(String text, UnaryOperator<String> hide) {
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
