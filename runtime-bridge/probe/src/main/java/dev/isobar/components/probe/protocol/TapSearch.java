package dev.isobar.components.probe.protocol;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Asks a tap for each tuple that has certain values, in any case. Like a {@link StateQuery} it travels as a logger's name, and
 * has only digests of the values: one for each worker, made with the {@linkplain TapReport#secret secret} of its tap.
 *
 * @param id random, so that two searches for one value look unrelated
 * @param fields the places of the values in a tuple
 */
public record TapSearch(String tapId, String id, List<Integer> fields, Set<String> digests) {
    private static final String LOGGER_PREFIX = "isobar.search.";
    private static final Pattern LOGGER = Pattern.compile(Pattern.quote(LOGGER_PREFIX)
            + "([-\\p{XDigit}]+)\\.(\\p{XDigit}{16})\\.(\\d{1,2}(?:-\\d{1,2}){0,99})\\.([-\\p{XDigit}]+)");

    /** {@code values} has the text for each of the fields, as a tap shows it. */
    public static TapSearch of(String tapId, List<Integer> fields, List<String> values, Collection<String> secrets) {
        String id = SaltedDigest.randomId();
        return new TapSearch(
                tapId,
                id,
                fields,
                secrets.stream().map(secret -> digest(secret + id, values)).collect(toSet()));
    }

    /** Empty for any other logger. */
    public static Optional<TapSearch> ofLogger(String name) {
        Matcher parts = LOGGER.matcher(name);
        return parts.matches()
                ? Optional.of(new TapSearch(
                        parts.group(1),
                        parts.group(2),
                        Stream.of(parts.group(3).split("-", -1))
                                .map(Integer::valueOf)
                                .toList(),
                        Stream.of(parts.group(4).split("-", -1)).collect(toSet())))
                : Optional.empty();
    }

    /** The IDE asks by setting this logger to TRACE, while the tap's own is. */
    public String logger() {
        return LOGGER_PREFIX + tapId + "." + id + "."
                + fields.stream().map(String::valueOf).collect(joining("-")) + "."
                + digests.stream().sorted().collect(joining("-"));
    }

    /** Whether these are the values that were asked for, in the tap with this secret. */
    public boolean matches(String secret, List<String> values) {
        return digests.contains(digest(secret + id, values));
    }

    private static String digest(String salt, List<String> values) {
        return SaltedDigest.of(
                SaltedDigest.sha256(),
                salt,
                values.stream().map(text -> text.toLowerCase(Locale.ROOT)).toList());
    }
}
