package dev.isobar.cluster.profile;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Builds the TLS context of a profile. */
final class Certificates {
    private Certificates() {}

    static boolean isKeyStore(Path file) {
        return file.toString().matches("(?i).*\\.(jks|p12|pfx|pkcs12)");
    }

    static SSLContext context(ClusterProfile profile, ProfileSecrets secrets) throws ClusterException {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(profile.trust().isPresent() ? trustStore(profile.trust().get(), profile.name(), secrets) : null);
            KeyManager[] keys = profile.keyStore().isPresent()
                    ? keyManagers(
                            profile.keyStore().get(),
                            secrets.require(profile.name(), ProfileSecret.KEY_STORE)
                                    .toCharArray())
                    : null;
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw ClusterException.cannot("set up TLS for \"%s\"".formatted(profile.name()), e);
        }
    }

    private static KeyStore trustStore(Path file, String profileName, ProfileSecrets secrets) throws ClusterException {
        try {
            KeyStore store = isKeyStore(file)
                    ? KeyStore.getInstance(
                            file.toFile(),
                            secrets.find(profileName, ProfileSecret.TRUST_STORE)
                                    .map(String::toCharArray)
                                    .orElse(null))
                    : ofPem(file);
            if (store.size() == 0) {
                throw new IOException("it has no certificate, or needs its password");
            }
            return store;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw unreadable(file, e);
        }
    }

    private static KeyStore ofPem(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream in = Files.newInputStream(file)) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("ca-" + store.size(), certificate);
            }
        }
        return store;
    }

    private static KeyManager[] keyManagers(Path file, char[] password) throws ClusterException {
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(file.toFile(), password), password);
            return keys.getKeyManagers();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw unreadable(file, e);
        }
    }

    private static ClusterException unreadable(Path file, Exception cause) {
        String reason =
                Files.exists(file) ? Causes.firstLine(String.valueOf(cause.getMessage())) : "there is no such file";
        return new ClusterException("Cannot read the certificates in %s: %s.".formatted(file, reason), cause);
    }
}
