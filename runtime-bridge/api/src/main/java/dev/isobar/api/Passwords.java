package dev.isobar.api;

import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The one rule for what is a secret: it tells passwords, keys and tokens by their names and their surroundings. */
public final class Passwords {
    /** What is shown in a secret's place. */
    public static final String MASK = "***";

    private static final String UNAMBIGUOUS = "passwords?|passwd|passphrase|pwd";
    private static final String PASSWORD = UNAMBIGUOUS + "|(?<![a-z])(?:pass|pw)|(?-i:(?<=[a-z])Pass)|requirepass";
    private static final String OTHER =
            "secret|token|authorization|(?:api|access|secret|private|account|policy|shared|sas|auth|encryption|signing|license)[._-]?key";

    // These five are for a name that has been split into words, with a dot before each.
    private static final Pattern ENDS_IN_PASSWORD = Pattern.compile("(?:" + PASSWORD + ")\\d*$");
    private static final Pattern ENDS_IN_OTHER = Pattern.compile(
            "(?:" + OTHER
                    + "|\\.secrets|\\.auth\\.(?:payload|user\\.info)|\\.keystore\\.key|\\.web\\.?hook(?:\\.(?:url|uri|address))?)\\d*$");

    /** Such a setting holds a password as often as it says how to log in. Storm's auto-credentials are plug-ins. */
    private static final Pattern ENDS_IN_LOGIN =
            Pattern.compile("(?:\\.auth|(?<!\\.auto)\\.credentials?|\\.creds)\\d*$");

    private static final Pattern HAS_PASSWORD = Pattern.compile("\\.(?:password|passwd|passphrase|secret)\\.");
    private static final Pattern ENDS_IN_DESCRIPTION = Pattern.compile(
            "\\.(?:file|path|dir|location|url|uri|endpoint|host|port|region"
                    + "|class|classes|plugin|provider|handler|callback|encoder|manager|store|type|scheme|method|mechanism|mode|algorithm|format|encoding"
                    + "|name|id|arn|version|user|username|login|principal|realm|scope|field|column|header|env|variable|prefix|pattern|regex|policy"
                    + "|topic|table|stream|enabled|required|length|size|count|timeout|interval|ttl|ms|millis|secs|seconds|minutes|hours|days)$");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)|true|false|null|\\*{3,}");
    private static final Pattern SHORT_NUMBER = Pattern.compile("-?\\d{1,6}(\\.\\d+)?");

    /** A mechanism, a class or a file. */
    private static final Pattern WAY_TO_LOG_IN = Pattern.compile(
            "(?i:none|no|yes|on|off|default|required|requested|want|need|simple|basic|bearer|plain|digest|kerberos|gssapi|(?:no)?sasl|ldap|iam|oauth2?|m?tls|ssl|password|token)"
                    + "|(?:[a-z][a-z0-9]{0,40}\\.){2,20}[A-Z][\\w$]*|(?:\\.{0,2}/|file:|classpath:)[\\w./-]*\\.\\w{2,10}");

    private static final Pattern IN_COMMENT =
            Pattern.compile("(?i)\\b(?:password|passphrase|secret|token|(?:api|access) key)\\b");
    private static final Pattern TAKES_A_LOGIN = Pattern.compile("(?i).*(?:credentials?|auth|authentication|login)");

    /** Storm's classes whose constructors take a password, with its position. */
    private static final Map<String, Integer> POSITIONS = Map.of(
            "org.apache.storm.redis.common.config.JedisPoolConfig", 3,
            "org.apache.storm.redis.common.config.JedisClusterConfig", 3,
            "org.apache.storm.eventhubs.spout.EventHubSpoutConfig", 1);

    private static final String SETTING = "(?:" + PASSWORD + "|" + OTHER + "|(?<![a-z])sig)";

    /** What comes before the part of a chat webhook's address that lets anyone post. */
    private static final String WEBHOOK = "(?:://hooks\\.slack(?:-gov)?\\.com/(?:services|workflows|triggers)/"
            + "|discord(?:app)?\\.com/api/(?:v\\d+/)?webhooks/|\\.office(?:365)?\\.com/webhook(?:b2)?/"
            + "|://api\\.telegram\\.org/bot|://hooks\\.zapier\\.com/hooks/catch/|/open-apis/bot/v2/hook/|/webhook/send\\?key="
            + "|/hooks/(?=[a-z0-9]{17,26}(?![\\w-])))";

    /** The one group that matches is the password. */
    private static final Pattern EMBEDDED = Pattern.compile("(?i)"
            + String.join(
                    "|",
                    "://[^/@:\\s]{0,200}:([^/\\s]{1,500})@",
                    "jdbc:oracle:\\w+:[^/@\\s]{1,200}/([^@\\s]{1,500})@",
                    WEBHOOK + "([^\\s\"',?#]+)",
                    "PRIVATE KEY-----\\s*([^\\s-][^-]*)-----END",
                    "authorization ?[=:] ?(?:bearer|basic) ([^\\s\"',;]+)",
                    SETTING + "\"? ?[=:] ?\"((?:[^\"\\\\]++|\\\\.){1,500})\"",
                    SETTING + " ?= ?'([^']+)'",
                    "[{,] ?[\\w.-]{0,60}?(?:" + UNAMBIGUOUS + "): ([^\\s,}\"'][^\\s,}]*)",
                    "[?&;][\\w.-]{0,60}?" + SETTING + "=([^&;\"'][^&;\\n]*)",
                    SETTING + " ?= ?([^\\s;&\"'][^\\s;]*)"));

    /** A system property of a JVM, or an option of a program. */
    private static final Pattern OPTION =
            Pattern.compile("(?<![^\\s\"'])(?:-D|--)([\\w.-]{1,200})[= ]([^\\s\"'-][^\\s\"']*)");

    /**
     * Replaces a {@code ${secret:name}} during the search, since its colon would look like the one before a password.
     */
    private static final String REFERENCE = "\0";

    private Passwords() {}

    /** Whether a setting of this name is for a secret. */
    public static boolean isName(String name) {
        String words = words(name);
        return ENDS_IN_PASSWORD.matcher(words).find()
                || ENDS_IN_OTHER.matcher(words).find()
                || ENDS_IN_LOGIN.matcher(words).find()
                || (HAS_PASSWORD.matcher(words).find()
                        && !ENDS_IN_DESCRIPTION.matcher(words).find());
    }

    /** Whether even a number under this name is a secret. */
    public static boolean isNameOfPassword(String name) {
        String words = words(name);
        return ENDS_IN_PASSWORD.matcher(words).find()
                || ENDS_IN_LOGIN.matcher(words).find();
    }

    /** Whether the name can mean nothing but a password, unlike {@code firstPass}, so that a literal value may be refused. */
    public static boolean isUnambiguousName(String name) {
        return name.matches("(?i).*(?:" + UNAMBIGUOUS + ")");
    }

    private static String words(String name) {
        return "." + BETWEEN_WORDS.matcher(name).replaceAll(".").toLowerCase(Locale.ROOT);
    }

    /** The name to judge an entry of a map by. All that a map of secrets holds is secret, but for a user's name and the like. */
    public static String nameOfEntry(String map, String key) {
        return isName(map)
                        && !isName(key)
                        && !ENDS_IN_DESCRIPTION.matcher(words(key)).find()
                ? map
                : key;
    }

    /** The name to judge an item of a list by. On a command line, a value is named by the option before it. */
    public static String nameOfItem(String list, String previousItem) {
        return previousItem.startsWith("-") && !previousItem.contains("=") ? previousItem : list;
    }

    /** Whether all of this value is a secret, going by its name. */
    public static boolean isSecret(String name, String value) {
        return isName(name)
                && !NO_VALUE.matcher(value).matches()
                && !Secrets.isReference(value)
                && (isNameOfPassword(name) || !SHORT_NUMBER.matcher(value).matches())
                && !(ENDS_IN_LOGIN.matcher(words(name)).find()
                        && WAY_TO_LOG_IN.matcher(value).matches());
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

    /** Whether a setting spells out a secret anywhere, so that {@link #hide} would change it. */
    public static boolean isIn(String name, String value) {
        return !hide(name, value).equals(value);
    }

    /** A setting's value, which may be JSON, with {@link #MASK} for each secret in it at any depth. */
    public static String hide(String name, String value) {
        return JsonScalars.replace(name, value, Passwords::hide)
                .orElseGet(() -> isSecret(name, value) ? MASK : hideEmbedded(value));
    }

    /** Whether the text spells out a password, in any form that {@link #replaceEmbedded} finds. A reference is none. */
    public static boolean isEmbeddedIn(String text) {
        String marked = Secrets.replaceReferences(text, name -> REFERENCE);
        return !replaceEmbedded(marked, password -> password.contains(REFERENCE) ? password : "")
                .equals(marked);
    }

    /** The text with {@link #MASK} for each password that {@link #replaceEmbedded} finds. */
    public static String hideEmbedded(String text) {
        return isEmbeddedIn(text) ? replaceEmbedded(text, password -> MASK) : text;
    }

    /** Replaces each password in an address, a connection string, a header, a JAAS line or a command's options. */
    public static String replaceEmbedded(String text, UnaryOperator<String> hide) {
        String butOptions = EMBEDDED.matcher(text).replaceAll(found -> {
            int group = IntStream.rangeClosed(1, found.groupCount())
                    .filter(one -> found.group(one) != null)
                    .findFirst()
                    .orElseThrow();
            String password = found.group(group);
            return with(found, group, password.matches("true|false|null") ? password : hide.apply(password));
        });
        return OPTION.matcher(butOptions).replaceAll(option -> {
            String value = option.group(2);
            boolean isLeft =
                    isSecret(option.group(1), value) && Secrets.namesIn(value).isEmpty();
            return with(option, 2, isLeft ? hide.apply(value) : value);
        });
    }

    private static String with(MatchResult found, int group, String replacement) {
        return Matcher.quoteReplacement(new StringBuilder(found.group())
                .replace(found.start(group) - found.start(), found.end(group) - found.start(), replacement)
                .toString());
    }
}
