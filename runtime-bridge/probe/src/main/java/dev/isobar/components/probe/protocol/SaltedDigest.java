package dev.isobar.components.probe.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** Stands for values in a logger's name, which Storm shows and logs. A worker that has the salt knows the values again. */
final class SaltedDigest {
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,100}(\\.\\d{1,100})?([eE][-+]?\\d{1,3})?");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[-+][\\d:]+)");

    private SaltedDigest() {}

    static String randomId() {
        return of(sha256(), "", List.of(UUID.randomUUID().toString()));
    }

    static String of(MessageDigest sha, String salt, List<String> key) {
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

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
