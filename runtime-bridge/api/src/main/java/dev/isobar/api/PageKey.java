package dev.isobar.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The secret that opens live pages. A worker and Isobar each derive a page's token from it, so no token has to travel
 * through a log, and a link that is passed on opens only its own page.
 */
public final class PageKey {
    /** The name of the secret. */
    public static final String SECRET = "live-page-key";

    private static final int BYTES = 16;
    private static final String HMAC = "HmacSHA256";

    private final byte[] key;

    /** @param value not empty */
    public PageKey(String value) {
        key = value.getBytes(UTF_8);
    }

    public static String randomValue() {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** The token is in the fragment, which a browser sends to no server or proxy. */
    public URI link(String card, URI address) {
        return address.resolve("/#" + token(card, address.getPort()));
    }

    /** The key itself opens every page, for those who have no Isobar to make a link. */
    public boolean opens(String card, int port, String offered) {
        byte[] bytes = offered.getBytes(UTF_8);
        return MessageDigest.isEqual(bytes, token(card, port).getBytes(UTF_8)) || MessageDigest.isEqual(bytes, key);
    }

    private String token(String card, int port) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return HexFormat.of().formatHex(mac.doFinal((port + " " + card).getBytes(UTF_8)), 0, BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has " + HMAC, e);
        }
    }
}
