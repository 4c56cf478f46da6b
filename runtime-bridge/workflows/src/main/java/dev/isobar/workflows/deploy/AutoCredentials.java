package dev.isobar.workflows.deploy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.credentials.CredentialPlugins;
import dev.isobar.sandbox.StormLibraries;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Storm's {@code topology.auto-credentials}: the topology's own list of plug-ins or else the profile's. As with Storm's
 * client, Nimbus's list is not asked for, so a cluster cannot make a user hand over a ticket.
 *
 * @param profile absent for the sandbox, which gets no ticket, since its workers can read the user's own
 */
public record AutoCredentials(Optional<ClusterProfile> profile) {
    public static final AutoCredentials IN_SANDBOX = new AutoCredentials(Optional.empty());

    private static final String KEY = "topology.auto-credentials";

    /** Credentials that the submission has already win, as they do in Storm's client. */
    public Submission addTo(Submission submission) throws WorkflowException {
        Map<String, String> all = fetch(submission);
        all.putAll(submission.credentials());
        return submission.withCredentials(all);
    }

    /**
     * Refuses a build whose list may be the cluster's and not the user's, unless the profile agrees with it. A plug-in is
     * code from that build's jar, and runs on this computer with the user's ticket or keytab.
     */
    AutoCredentials checkedFor(StoredBuild build) throws WorkflowException {
        // Only a build that was submitted from here is recorded with the credentials that its plug-ins gave.
        boolean ranHere =
                build.credentials().size() > Credentials.secretsOf(build).size();
        List<String> unlisted = plugins(build.submission()).stream()
                .filter(plugin ->
                        profile.isPresent() && !profile.get().autoCredentials().contains(plugin))
                .toList();
        if (!ranHere && !unlisted.isEmpty()) {
            throw new WorkflowException(
                    "That build of \"%s\" came from the cluster, and its %s would run %s on this computer, as you. If you trust it, add that to the profile's auto-credentials."
                            .formatted(build.submission().name(), KEY, String.join(" and ", unlisted)));
        }
        return this;
    }

    List<String> plugins(Submission submission) throws WorkflowException {
        Optional<String> own = submission.given().get(KEY);
        try {
            return own.isEmpty()
                    ? profile.map(ClusterProfile::autoCredentials).orElse(List.of())
                    : Stream.of(new ObjectMapper().readValue(own.get(), String[].class))
                            .map(String::valueOf)
                            .filter(plugin -> profile.isPresent() || !plugin.equals(KerberosLogin.AUTO_TGT))
                            .toList();
        } catch (JsonProcessingException e) {
            throw new WorkflowException(
                    "%s of \"%s\" must be a list of class names.".formatted(KEY, submission.name()), e);
        }
    }

    Map<String, String> fetch(Submission submission) throws WorkflowException {
        List<String> plugins = plugins(submission);
        Map<String, String> credentials = new HashMap<>();
        if (plugins.isEmpty()) {
            return credentials;
        }
        KerberosIdentity identity = profile.map(ClusterProfile::kerberos).orElse(KerberosIdentity.USERS_OWN);
        try {
            // Done here and not by the plug-in, which would neither say why a ticket is missing nor check whose it is.
            if (plugins.contains(KerberosLogin.AUTO_TGT)) {
                credentials.putAll(new KerberosLogin(identity).forwardedTicket());
            }
            credentials.putAll(new CredentialPlugins(
                            plugins.stream()
                                    .filter(plugin -> !plugin.equals(KerberosLogin.AUTO_TGT))
                                    .toList(),
                            Stream.concat(StormLibraries.installed().worker().stream(), Stream.of(submission.jar()))
                                    .toList(),
                            submission.configJson(),
                            identity.stormClientJaas())
                    .run());
            return credentials;
        } catch (ClusterException | IOException e) {
            throw new WorkflowException(String.valueOf(e.getMessage()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkflowException("Cancelled.", e);
        }
    }
}
