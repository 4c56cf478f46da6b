package dev.isobar.cluster.replay;

import dev.isobar.cluster.profile.Keychain;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Stands in for the system's keychain, which a test must not touch. */
public final class MemoryKeychain implements Keychain {
    private final Map<String, String> secrets = new ConcurrentHashMap<>();

    @Override
    public Optional<String> get(String account) {
        return Optional.ofNullable(secrets.get(account));
    }

    @Override
    public void put(String account, String secret) {
        secrets.put(account, secret);
    }

    @Override
    public void remove(String account) {
        secrets.remove(account);
    }
}
