package dev.isobar.workflows.home;

import dev.isobar.api.AtomicFile;
import dev.isobar.api.PageKey;
import dev.isobar.api.Secrets;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of projects' {@code ${secret:name}}: from the environment, or else from the keychain. The keychain keeps
 * them by cluster, so that a run in the sandbox never gets production's values. The key of live pages
 * need not be set: Isobar then makes one, which stays in {@code home}.
 */
public record ProjectSecrets(Keychain keychain, Function<String, @Nullable String> environment, Home home) {
    /** What the sandbox is called wherever a cluster is named. */
    public static final String SANDBOX = "sandbox";

    public ProjectSecrets(Keychain keychain, Function<String, @Nullable String> environment) {
        this(keychain, environment, Home.ofThisUser());
    }

    public static ProjectSecrets ofThisUser() {
        return new ProjectSecrets(Keychain.system(), System::getenv);
    }

    /** Fails where there is no keychain, naming the variable to set instead. */
    public void put(String cluster, String name, String value) throws IOException {
        try {
            keychain.put(account(cluster, name), value);
        } catch (IOException e) {
            throw new IOException(
                    "There is no keychain to keep the secret in. Set the environment variable " + Secrets.variable(name)
                            + " instead.",
                    e);
        }
    }

    /** Returns false, and changes nothing, where the keychain has another value under that name. */
    public boolean putIfAbsent(String cluster, String name, String value) throws IOException {
        Optional<String> before = keychain.get(account(cluster, name));
        if (before.isEmpty()) {
            put(cluster, name, value);
        }
        return before.orElse(value).equals(value);
    }

    public void remove(String cluster, String name) {
        keychain.remove(account(cluster, name));
    }

    /** The Storm credentials to submit with a topology: the named secrets, and no others. */
    public Map<String, String> credentials(String cluster, Collection<String> names) throws WorkflowException {
        Map<String, String> credentials = new HashMap<>();
        for (String name : names) {
            credentials.put(Secrets.credentialKey(name), value(cluster, name));
        }
        return credentials;
    }

    public PageKey pageKey(String cluster) throws WorkflowException {
        return new PageKey(value(cluster, PageKey.SECRET));
    }

    private String value(String cluster, String name) throws WorkflowException {
        Optional<String> set = Optional.ofNullable(environment.apply(Secrets.variable(name)))
                .or(() -> keychain.get(account(cluster, name)));
        if (name.equals(PageKey.SECRET) && set.orElse("").isEmpty()) {
            return ownPageKey(home.pageKey(cluster));
        }
        return set.orElseThrow(() -> new WorkflowException.LacksSecret(
                name,
                "The secret %s has no value for %s. Run \"isobar secret set %s --cluster %s\", or set %s."
                        .formatted(name, cluster, name, cluster, Secrets.variable(name))));
    }

    /** In a file that only the user can read, since a server often has no keychain. */
    private static synchronized String ownPageKey(Path file) throws WorkflowException {
        try {
            if (Files.notExists(file) || Files.size(file) == 0) {
                AtomicFile.writePrivate(file, PageKey.randomValue());
            }
            return Files.readString(file);
        } catch (IOException e) {
            throw new WorkflowException("Cannot keep the key of live pages in " + file + ": " + Causes.describe(e), e);
        }
    }

    private static String account(String cluster, String name) {
        return "project secret " + name + " on " + cluster;
    }
}
