package dev.isobar.components.probe.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks what a card holds for a key. It travels as a logger's name, which Storm shows and logs, so it has only digests of the
 * key: one for each worker, made with that worker's {@linkplain StateIndex#secret secret}. Without a secret, not even a guess
 * at the key can be checked.
 *
 * @param id random, so that two queries for one key look unrelated
 * @param card a hash of the card's id
 */
public record StateQuery(String id, String card, Set<String> digests) {
    private static final String LOGGER_PREFIX = "isobar.state.";
    private static final Pattern LOGGER =
            Pattern.compile(Pattern.quote(LOGGER_PREFIX) + "(\\p{XDigit}{16})\\.(\\p{XDigit}{16})\\.([-\\p{XDigit}]+)");

    /** {@code key} has the text of each of the key's values, as a tap shows it. */
    public static StateQuery of(String card, List<String> key, Collection<String> secrets) {
        String id = SaltedDigest.randomId();
        return new StateQuery(
                id,
                hashOf(card),
                secrets.stream()
                        .map(secret -> SaltedDigest.of(SaltedDigest.sha256(), secret + id, key))
                        .collect(Collectors.toSet()));
    }

    /** Empty for any other logger. */
    public static Optional<StateQuery> ofLogger(String name) {
        Matcher parts = LOGGER.matcher(name);
        return parts.matches()
                ? Optional.of(new StateQuery(
                        parts.group(1),
                        parts.group(2),
                        Stream.of(parts.group(3).split("-", -1)).collect(Collectors.toSet())))
                : Optional.empty();
    }

    /** The IDE asks by setting this logger to TRACE. */
    public String logger() {
        return LOGGER_PREFIX + id + "." + card + "." + digests.stream().sorted().collect(Collectors.joining("-"));
    }

    /** The file that holds a worker's {@link StateReport}. */
    public String file() {
        return ProbeNames.stateFile(id);
    }

    public boolean isFor(String cardId) {
        return card.equals(hashOf(cardId));
    }

    /** Tells the key that was asked for, in the worker with this secret. For one thread. */
    public Predicate<List<String>> matcher(String secret) {
        MessageDigest sha = SaltedDigest.sha256();
        String salt = secret + id;
        return key -> digests.contains(SaltedDigest.of(sha, salt, key));
    }

    private static String hashOf(String card) {
        return HexFormat.of().formatHex(SaltedDigest.sha256().digest(card.getBytes(UTF_8)), 0, Long.BYTES);
    }
}
