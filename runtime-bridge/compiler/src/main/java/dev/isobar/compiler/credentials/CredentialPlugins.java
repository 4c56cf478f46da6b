package dev.isobar.compiler.credentials;

import dev.isobar.api.Krb5Conf;
import dev.isobar.compiler.child.ChildJvm;
import dev.isobar.compiler.javac.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Storm's {@code IAutoCredentials} plug-ins, which may be the user's code.
 *
 * @param classPath what a worker has, and the topology's jar
 * @param configJson the topology's config
 * @param jaas the text of a JAAS file, for a plug-in that signs in with Kerberos
 */
public record CredentialPlugins(List<String> classes, List<Path> classPath, String configJson, String jaas) {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    /** The credentials that they give. Interrupt the thread to cancel. */
    public Map<String, String> run() throws IOException, InterruptedException {
        if (classes.isEmpty()) {
            return Map.of();
        }
        Krb5Conf.select();
        try (TempFolder scratch = new TempFolder("isobar-credentials")) {
            var request = new CredentialPluginsMain.Request(
                    List.copyOf(classes),
                    configJson,
                    Files.writeString(scratch.folder().resolve("jaas.conf"), jaas)
                            .toString(),
                    System.getProperty(Krb5Conf.PROPERTY, ""));
            // What the child printed is never shown, since a plug-in may log what it fetches.
            ChildJvm.Result result = new ChildJvm(CredentialPluginsMain.class, classPath).run(request, TIMEOUT);
            if (result.failure().isPresent()) {
                throw new IOException(result.failure().get());
            }
            return result.all(CredentialPluginsMain.Answer.class).stream()
                    .findFirst()
                    .orElseThrow(() -> new IOException("The plug-ins of topology.auto-credentials (%s) %s."
                            .formatted(
                                    String.join(", ", classes),
                                    result.status().isEmpty()
                                            ? "gave no answer in " + TIMEOUT.toSeconds() + " s"
                                            : "ended their JVM without an answer")))
                    .credentials();
        }
    }
}
