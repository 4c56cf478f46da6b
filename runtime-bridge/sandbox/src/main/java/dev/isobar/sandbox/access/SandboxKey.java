package dev.isobar.sandbox.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The random key of one sandbox. Processes pass on the path of its file, never the key. */
public final class SandboxKey {
    /** The Storm setting, and in a worker the system property, that holds the file's path. */
    public static final String FILE_SETTING = "isobar.sandbox.secret.file";

    static final int SIGNATURE_BYTES = 32;
    private static final int KEY_BYTES = 32;
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;

    private SandboxKey(byte[] key) {
        this.key = new SecretKeySpec(key, ALGORITHM);
    }

    /** Writes a new key to a new file, whose folder must be closed to other users. */
    public static void create(Path file) throws IOException {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        Files.writeString(file, HexFormat.of().formatHex(key), StandardOpenOption.CREATE_NEW);
    }

    public static SandboxKey read(Path file) throws IOException {
        return new SandboxKey(Files.readAllBytes(file));
    }

    /** Reads the file that a Storm configuration names. */
    public static SandboxKey read(Map<String, Object> config) throws IOException {
        if (!(config.get(FILE_SETTING) instanceof String file)) {
            throw new IOException("The setting " + FILE_SETTING + " must name the sandbox's secret file");
        }
        return read(Path.of(file));
    }

    /** Derived from the key, so that ZooKeeper's weaker digest puts the key itself at no risk. */
    public String zooKeeperPassword() {
        return HexFormat.of().formatHex(sign("zookeeper"));
    }

    byte[] sign(String purpose, byte[]... parts) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(purpose.getBytes(UTF_8));
            for (byte[] part : parts) {
                mac.update(part);
            }
            return mac.doFinal();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
