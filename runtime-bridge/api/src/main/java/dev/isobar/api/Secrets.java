package dev.isobar.api;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Resolves {@code ${secret:name}} references inside a worker, from Storm's credentials or else from the environment. A
 * task's secrets follow the credentials that are uploaded while it runs, so reveal one each time that you connect.
 */
@PublicApi
public final class Secrets {
    public static final Secrets NONE = new Secrets(Map.of());

    private static final Pattern USE = Pattern.compile("\\$\\{secret:([A-Za-z0-9_-]+)}");

    /** A loose match of a shorter value would also hit ordinary words. */
    private static final int MIN_ESCAPED_CHARS = 6;

    /** The longest escape of one character, as in %E2%82%AC. */
    private static final int MAX_ESCAPE_CHARS = 9;

    private static final int REPLACED_VALUES_KEPT = 32;

    private volatile Map<String, String> credentials;

    /** Newest first. A connection that was opened with one of them can still quote it in an error. */
    private volatile List<String> replaced = List.of();

    public Secrets(Map<String, String> credentials) {
        this.credentials = Map.copyOf(credentials);
    }

    /** The names in the text's {@code ${secret:name}} references, in order. */
    public static List<String> namesIn(String text) {
        return USE.matcher(text).results().map(use -> use.group(1)).toList();
    }

    /** Whether the text is one reference, and nothing else. */
    public static boolean isReference(String text) {
        return USE.matcher(text).matches();
    }

    /** The text with each reference replaced by what {@code byName} gives for its name. */
    public static String replaceReferences(String text, UnaryOperator<String> byName) {
        return USE.matcher(text).replaceAll(use -> Matcher.quoteReplacement(byName.apply(use.group(1))));
    }

    /** The key of a secret in Storm's credentials. */
    public static String credentialKey(String name) {
        return "isobar.secret." + name;
    }

    /** The environment variable for a secret, such as {@code ISOBAR_SECRET_DB_PASSWORD} for {@code db-password}. */
    public static String variable(String name) {
        return "ISOBAR_SECRET_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** Takes the credentials that Storm has renewed. The engine calls this; a component has no need to. */
    @SuppressWarnings("ReferenceEquality") // Only the shared constant must stay empty.
    public synchronized void renew(Map<String, String> renewed) {
        if (this == NONE) {
            throw new IllegalStateException("Secrets.NONE stays empty");
        }
        replaced = Stream.concat(
                        credentials.values().stream().filter(value -> !renewed.containsValue(value)), replaced.stream())
                .limit(REPLACED_VALUES_KEPT)
                .toList();
        credentials = Map.copyOf(renewed);
    }

    /** One of Storm's credentials by its own key, such as a plug-in of {@code topology.auto-credentials} adds. */
    public Optional<String> credential(String key) {
        return Optional.ofNullable(credentials.get(key));
    }

    /** The text with each {@code ${secret:name}} filled in. */
    public String reveal(String text) {
        return replaceReferences(text, this::value);
    }

    /**
     * The text with each secret's value replaced by {@code ***}. Use it on a library's error message before logging or
     * reporting that.
     */
    public String conceal(String text) {
        String concealed = text;
        for (String value : valuesLongestFirst()) {
            concealed = escaped(value).matcher(concealed.replace(value, "***")).replaceAll("***");
        }
        return concealed;
    }

    /** A copy of a failure and its causes, with their stack traces and without any secret's value. */
    public Exception conceal(Throwable failure) {
        Throwable cause = failure.getCause();
        String message = failure.getClass() == IOException.class || failure instanceof Sink.UnclearFailure
                ? String.valueOf(failure.getMessage())
                : failure.toString();
        Exception copy = new IOException(conceal(message), cause == null ? null : conceal(cause));
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }

    /** A pattern that matches the value even after a library has escaped its punctuation or changed its letter case. */
    private static Pattern escaped(String value) {
        String words = value.replaceAll("^\\P{Alnum}+|\\P{Alnum}+$", "");
        return words.length() < MIN_ESCAPED_CHARS
                ? Pattern.compile(Pattern.quote(value))
                : Pattern.compile(
                        Pattern.compile("\\P{Alnum}+")
                                .matcher(words)
                                .replaceAll(gap -> ".{0," + gap.group().length() * MAX_ESCAPE_CHARS + "}?"),
                        Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /** Longest first, because one secret can contain another, as a URL contains a password. */
    private List<String> valuesLongestFirst() {
        Stream<String> inEnvironment = System.getenv().entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(variable("")))
                .map(Map.Entry::getValue);
        return Stream.of(credentials.values().stream(), replaced.stream(), inEnvironment)
                .flatMap(values -> values)
                .filter(value -> !value.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    private String value(String name) {
        String value = credentials.getOrDefault(credentialKey(name), System.getenv(variable(name)));
        if (value == null) {
            throw new IllegalStateException("The secret " + name + " has no value. Submit with Isobar, or set "
                    + variable(name) + " for the workers");
        }
        return value;
    }
}
