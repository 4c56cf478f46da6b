package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Kdc;
import dev.isobar.components.testing.WebServer;
import dev.isobar.sandbox.live.FrontDoor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kerberos in a profile's form, and new credentials for a running topology. */
class CredentialsWindowTest extends ClusterTest {

    private void formTab(String name) {
        user.click(user.find(".form-tabs .tab", name));
    }

    @Test
    void aKerberosProfileIsTestedAndSavedAndAFailedTestLeavesNoOldResults() throws Exception {
        try (Kdc kdc = new Kdc()) {
            Path keytab = kdc.add("ann");
            kdc.add("HTTP/127.0.0.1");
            profiles().save(ClusterProfile.named("taken").ui(ui.address()).build());
            start();
            user.menu("Cluster", "Add a Cluster…");
            user.type("Name", "prod");
            user.type("Storm UI address, with any proxy's path", ui.address());
            choose("Storm UI sign-in", "Kerberos");
            user.click(user.find(".check-box", "Read-only"));
            Screenshots.take(user, "k1"); // SHOT
            formTab("Kerberos");
            user.type("Keytab", keytab.toString());
            answer("Test Connection");
            user.sees(".dialog-pane .fault", "A keytab needs the principal");

            user.type("Principal", "bob");
            answer("Test Connection");
            user.sees(".checks > .failed", "Kerberos", "Wrong principal");

            user.type("Principal", "ann");
            user.click(user.find(".check-box", "AutoTGT"));
            answer("Test Connection");
            user.sees(".checks > .passed", "Signed in as ann@ISOBAR.TEST", "Topologies: 1");
            Screenshots.take(user, "k2"); // SHOT

            formTab("Addresses");
            user.type("Name", "taken");
            answer("Test Connection");
            user.sees(".dialog-pane .fault", "already");
            user.seesNo(".checks");

            user.type("Name", "prod");
            answer("Save");
            user.seesNo(".dialog-pane");
            ClusterProfile saved = profiles().load("prod");
            assertThat(saved.kerberos().keytab()).hasValue(keytab);
            assertThat(saved.autoCredentials()).containsExactly(KerberosLogin.AUTO_TGT);
            assertThat(saved.readOnly()).isTrue();
            user.menu("View", "Dark");
            user.menu("Cluster", "Add a Cluster…");
            formTab("Kerberos");
            Screenshots.take(user, "k3");
            formTab("Submitting");
            Screenshots.take(user, "k4");
            answer("Cancel"); // SHOT
        }
    }

    @Test
    @Tag("long")
    void aTypedSecretReachesTheRunningTopologyAndTheKeychain() throws Exception {
        AtomicReference<String> header = new AtomicReference<>();
        try (FrontDoor nimbus = FrontDoor.digest(workflows.sandbox().get(), temporary, "ops", "pa55");
                WebServer hook = new WebServer(exchange -> {
                    header.set(exchange.getRequestHeaders().getFirst("Authorization"));
                    WebServer.answer(exchange, 204);
                })) {
            addProd(nimbus);
            Files.writeString(folder.resolve("numbers.topology.yaml"), """
                    isobar: 1
                    components:
                      in: {type: generator, properties: {rate: 2, fields: [{name: n, kind: sequence}]}}
                      out: {type: webhook, inputs: [{from: in}], properties: {url: '%s', token: '${secret:hook}'}}
                    """.formatted(hook.url()));
            user = new User(workflows, folder, Optional.of(folder));
            user.seesCards("in", "out");
            clickOn("Cluster");
            user.click(user.find(".menu-item", "prod"));
            user.press("Submit");
            user.enter("Value of hook", "first-token");
            Await.until(() -> assertThat(header).hasValue("Bearer first-token"));
            user.sees(".build", "Submitted to prod");

            user.menu("Cluster", "Upload Credentials…");
            answer("Upload");
            user.sees(".dialog-pane .fault", "nothing to upload");
            user.type("The secret hook", "second-token");
            Screenshots.take(user, "k5"); // SHOT
            answer("Upload");

            Await.until(() -> assertThat(header).hasValue("Bearer second-token"));
            user.sees(".root", "Uploaded the secret hook");
            Screenshots.take(user, "k6"); // SHOT
            assertThat(workflows.secrets().credentials("prod", List.of("hook"))).containsValue("second-token");
        }
    }
}
