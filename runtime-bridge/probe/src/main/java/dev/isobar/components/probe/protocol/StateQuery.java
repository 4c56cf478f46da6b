package dev.isobar.components.probe.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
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
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,100}(\\.\\d{1,100})?([eE][-+]?\\d{1,3})?");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[-+][\\d:]+)");

    /** {@code key} has the text of each of the key's values, as a tap shows it. */
    public static StateQuery of(String card, List<String> key, Collection<String> secrets) {
        String id = digest(sha256(), "", List.of(UUID.randomUUID().toString()));
        return new StateQuery(
                id,
                hashOf(card),
                secrets.stream()
                        .map(secret -> digest(sha256(), secret + id, key))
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
        MessageDigest sha = sha256();
        String salt = secret + id;
        return key -> digests.contains(digest(sha, salt, key));
    }

    private static String hashOf(String card) {
        return HexFormat.of().formatHex(sha256().digest(card.getBytes(UTF_8)), 0, Long.BYTES);
    }

    private static String digest(MessageDigest sha, String salt, List<String> key) {
        sha.update(salt.getBytes(UTF_8));
        for (String part : key) {
            byte[] bytes = canonical(part).getBytes(UTF_8);
            sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            sha.update(bytes);
        }
        return HexFormat.of().formatHex(sha.digest(), 0, Long.BYTES);
    }

    /** The asker does not know the key's types, so 1.50 must find 1.5, and a time with an offset the same instant. */
    private static String canonical(String text) {
        if (NUMBER.matcher(text).matches()) {
            return new BigDecimal(text).stripTrailingZeros().toString();
        }
        try {
            return TIMESTAMP.matcher(text).matches()
                    ? OffsetDateTime.parse(text).toInstant().toString()
                    : text;
        } catch (DateTimeParseException notATime) {
            return text;
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
