package dev.isobar.cluster.profile;

import static dev.isobar.cluster.replay.Recordings.TRENDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.TestCertificates;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The profiles name {@code 127.0.0.1}; the recordings call the same server {@code localhost}, which is so another host. */
class ClusterConnectorTest {
    private static final String BEARER = "Bearer t0ken";

    private final ProfileSecrets secrets =
            new ProfileSecrets(new MemoryKeychain(), Map.of("ISOBAR_PROD_UI_SECRET", "t0ken\n"));
    private final ClusterConnector connector = new ClusterConnector(secrets);

    @TempDir
    Path folder;

    private static ProfileBuilder bearer(ReplayServer ui) {
        return ClusterProfile.named("prod").ui(ui.address()).uiLogin(ClusterProfile.UiAuth.BEARER, "");
    }

    private static List<Optional<String>> headers(ReplayServer server, String pathPart) {
        return server.takeRequests().stream()
                .filter(request -> request.path().contains(pathPart))
                .map(ReplayServer.Request::authorization)
                .toList();
    }

    @Test
    void signsInBehindAProxyOverHttpsWithAPrivateCa() throws Exception {
        TestCertificates certificates = TestCertificates.create(folder, "ip:127.0.0.1");
        try (ReplayServer ui =
                ReplayServer.start(certificates.context()).serveRunning().behind("/storm/eu")) {
            ProfileBuilder profile =
                    ClusterProfile.named("eu").ui(ui.address()).uiLogin(ClusterProfile.UiAuth.BASIC, "ann");
            assertThatThrownBy(() -> connector.connect(profile.build())).hasMessageContaining("ISOBAR_EU_UI_SECRET");
            secrets.put("eu", ProfileSecret.UI, "pä55");

            assertThatThrownBy(connector.connect(profile.build())::topologies)
                    .hasMessageContaining("certificate is not trusted");
            profile.trust(certificates.pem());
            assertThat(connector.connect(profile.build()).read(TRENDS).components())
                    .hasSize(5);
            assertThat(headers(ui, "/storm/eu/api/v1/")).isNotEmpty().containsOnly(Optional.of("Basic YW5uOnDDpDU1"));

            profile.ui(ui.address().replace("127.0.0.1", "localhost"));
            assertThatThrownBy(connector.connect(profile.build())::topologies).isInstanceOf(UnreachableException.class);
            assertThat(ui.takeRequests())
                    .as("requests under a name that the certificate lacks")
                    .isEmpty();
        }
    }

    @Test
    void aLogViewerGetsCredentialsOnlyOnceTheProfileNamesIt() throws Exception {
        try (ReplayServer ui = ReplayServer.running()) {
            connector.connect(bearer(ui).build()).logs().list(TRENDS);
            assertThat(headers(ui, "listLogs")).containsExactly(Optional.empty());

            connector
                    .connect(bearer(ui).logHosts(List.of("localhost")).build())
                    .logs()
                    .list(TRENDS);
            assertThat(headers(ui, "listLogs")).containsExactly(Optional.of(BEARER));
        }
    }

    @Test
    void credentialsForHttpsNeverTravelInTheClear() throws Exception {
        TestCertificates certificates = TestCertificates.create(folder, "ip:127.0.0.1");
        try (ReplayServer ui = ReplayServer.start(certificates.context()).serveRunning();
                ReplayServer viewer = ReplayServer.running()) {
            connector
                    .connect(bearer(ui)
                            .trust(certificates.pem())
                            .hostMap(Map.of("localhost", viewer.address()))
                            .build())
                    .logs()
                    .list(TRENDS);

            assertThat(headers(viewer, "listLogs")).containsExactly(Optional.empty());
        }
    }

    @Test
    void followsARedirectOnlyToAHostThatTheProfileNames() throws Exception {
        try (ReplayServer ui = ReplayServer.start();
                ReplayServer other = ReplayServer.running()) {
            ui.handle("/", exchange -> {
                exchange.getResponseHeaders()
                        .set("Location", "http://localhost:" + other.port() + exchange.getRequestURI());
                ReplayServer.reply(exchange, 302, "");
            });
            assertThatThrownBy(connector.connect(bearer(ui).build())::topologies)
                    .hasMessageContaining("redirects to http://localhost");
            assertThat(other.takeRequests()).isEmpty();

            assertThat(connector
                            .connect(bearer(ui).logHosts(List.of("localhost")).build())
                            .topologies())
                    .hasSize(1);
            assertThat(headers(other, "summary")).containsExactly(Optional.of(BEARER));
        }
    }

    @Test
    void testConnectionSaysWhichPartFailed() throws Exception {
        ReplayServer gone = ReplayServer.start();
        gone.close();
        try (ReplayServer ui = ReplayServer.running()) {
            ui.serve(
                    "/api/v1/topology-workers/isobar-connection-test",
                    500,
                    Recordings.text("errors/no-such-topology.json"));
            ClusterProfile profile =
                    bearer(ui).nimbus(List.of("127.0.0.1:" + gone.port())).build();
            List<ConnectionCheck> checks = connector.test(profile);

            assertThat(checks)
                    .extracting(ConnectionCheck::part, ConnectionCheck::passed)
                    .containsExactly(
                            tuple(ConnectionCheck.Part.STORM_UI, true),
                            tuple(ConnectionCheck.Part.NIMBUS, false),
                            tuple(ConnectionCheck.Part.LOG_VIEWER, true));
            assertThat(checks.get(1).message()).contains("127.0.0.1:" + gone.port(), "refused");
            assertThat(connector.connect(profile).read(TRENDS).wires())
                    .as("watching needs no Nimbus")
                    .hasSize(4);

            ui.handle("/api/v1/listLogs?", exchange -> ReplayServer.reply(exchange, 401, ""));
            assertThat(connector.test(profile).get(2).message())
                    .contains("log viewer", "only to hosts that the profile names");
            ui.handle("/", exchange -> ReplayServer.reply(exchange, 401, ""));
            assertThat(connector.test(profile).get(0).message())
                    .contains("refused the profile's credentials")
                    .doesNotContain("t0ken");
        }
    }
}
