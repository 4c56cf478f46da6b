package dev.isobar.workflows.home;

import dev.isobar.api.PageKey;
import dev.isobar.api.Secrets;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of projects' {@code ${secret:name}}: from the environment, or else from the keychain. The keychain keeps
 * them by cluster, so that a run in the sandbox never gets production's values.
 */
public record ProjectSecrets(Keychain keychain, Function<String, @Nullable String> environment) {
    /** What the sandbox is called wherever a cluster is named. */
    public static final String SANDBOX = "sandbox";

    /** For live pages in the sandbox, whose links need not outlast this process. */
    private static final String SANDBOX_PAGE_KEY = PageKey.randomValue();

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

    /** The Storm credentials to submit with a topology: the named secrets, and no others. It makes the key of live pages if there is none. */
    public Map<String, String> credentials(String cluster, Collection<String> names) throws WorkflowException {
        Map<String, String> credentials = new HashMap<>();
        for (String name : names) {
            if (name.equals(PageKey.SECRET)) {
                makePageKeyIfAbsent(cluster);
            }
            credentials.put(Secrets.credentialKey(name), value(cluster, name));
        }
        return credentials;
    }

    /** Makes none, since a new key would open no page that runs already. */
    public PageKey pageKey(String cluster) throws WorkflowException {
        return new PageKey(value(cluster, PageKey.SECRET));
    }

    public String value(String cluster, String name) throws WorkflowException {
        return find(cluster, name)
                .orElseThrow(() -> new WorkflowException.LacksSecret(
                        name,
                        "The secret %s has no value for %s. Run \"isobar secret set %s --cluster %s\", or set %s."
                                .formatted(name, cluster, name, cluster, Secrets.variable(name))));
    }

    private Optional<String> find(String cluster, String name) {
        Optional<String> set = Optional.ofNullable(environment.apply(Secrets.variable(name)))
                .or(() -> keychain.get(account(cluster, name)));
        return name.equals(PageKey.SECRET)
                ? set.filter(key -> !key.isEmpty())
                        .or(() -> Optional.of(SANDBOX_PAGE_KEY).filter(any -> cluster.equals(SANDBOX)))
                : set;
    }

    private void makePageKeyIfAbsent(String cluster) throws WorkflowException {
        if (find(cluster, PageKey.SECRET).isEmpty()) {
            try {
                keychain.put(account(cluster, PageKey.SECRET), PageKey.randomValue());
            } catch (IOException noKeychain) {
                throw new WorkflowException(
                        "A live page needs a key, and there is no keychain to keep one in. Set %s to a long random text."
                                .formatted(Secrets.variable(PageKey.SECRET)),
                        noKeychain);
            }
        }
    }

    private static String account(String cluster, String name) {
        return "project secret " + name + " on " + cluster;
    }
}
