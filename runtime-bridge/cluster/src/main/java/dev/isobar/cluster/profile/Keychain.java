package dev.isobar.cluster.profile;

import java.io.IOException;
import java.util.Optional;

/** A place that keeps secrets safe. Its calls can block, as while the system asks the user to unlock it. */
public interface Keychain {

    /** Absent if there is no such secret, or no keychain. */
    Optional<String> get(String account);

    /** Throws if there is no keychain: a secret is never put in a file instead. */
    void put(String account, String secret) throws IOException;

    /** Does nothing if there is no such secret. */
    void remove(String account);

    /** macOS's Keychain, Windows's Credential Manager, or Linux's Secret Service or KWallet. */
    static Keychain system() {
        return new SystemKeychain();
    }
}
