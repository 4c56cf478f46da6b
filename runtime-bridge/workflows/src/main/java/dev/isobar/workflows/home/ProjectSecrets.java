package dev.isobar.workflows.home;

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
            String value = Optional.ofNullable(environment.apply(Secrets.variable(name)))
                    .or(() -> keychain.get(account(cluster, name)))
                    .orElseThrow(() -> new WorkflowException.LacksSecret(
                            name,
                            "The secret %s has no value for %s. Run \"isobar secret set %s --cluster %s\", or set %s."
                                    .formatted(name, cluster, name, cluster, Secrets.variable(name))));
            credentials.put(Secrets.credentialKey(name), value);
        }
        return credentials;
    }

    private static String account(String cluster, String name) {
        return "project secret " + name + " on " + cluster;
    }
}
