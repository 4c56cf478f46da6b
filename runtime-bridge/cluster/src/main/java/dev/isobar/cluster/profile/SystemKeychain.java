package dev.isobar.cluster.profile;

import com.github.javakeyring.Keyring;
import com.github.javakeyring.PasswordAccessException;
import dev.isobar.cluster.failure.Causes;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operating system's keychain, under the service {@code Isobar}. */
final class SystemKeychain implements Keychain {
    private static final String SERVICE = "Isobar";

    private interface Use {
        @Nullable
        String of(Keyring keyring) throws PasswordAccessException;
    }

    @Override
    public Optional<String> get(String account) {
        return quietly(keyring -> keyring.getPassword(SERVICE, account));
    }

    @Override
    public void put(String account, String secret) throws IOException {
        Optional<String> readBack = open(keyring -> {
            keyring.setPassword(SERVICE, account, secret);
            return keyring.getPassword(SERVICE, account);
        });
        if (!readBack.equals(Optional.of(secret))) {
            throw new IOException("the keychain did not keep it");
        }
    }

    @Override
    public void remove(String account) {
        quietly(keyring -> {
            keyring.deletePassword(SERVICE, account);
            return null;
        });
    }

    /** The library reports a missing secret just as it does a locked keychain. */
    private static Optional<String> quietly(Use use) {
        try {
            return open(use);
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    private static Optional<String> open(Use use) throws IOException {
        try (Keyring keyring = Keyring.create()) {
            return Optional.ofNullable(use.of(keyring));
        } catch (Exception | LinkageError e) {
            throw new IOException("this system's keychain cannot be used (" + Causes.describe(e) + ")");
        }
    }
}
