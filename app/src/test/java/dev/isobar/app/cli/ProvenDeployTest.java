package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.cli.OrdersBuilds.Kind;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.daemon.SandboxTimings;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Deploys that do not fail, side by side on a real Storm with stock intervals. {@link FaultDrillTest} has the bad builds. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 8, unit = TimeUnit.MINUTES)
class ProvenDeployTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<Kind, Future<CommandResult>> deploys = new EnumMap<>(Kind.class);
    private Future<CommandResult> rollback;
    private CommandResult.User user;
    private Sandbox storm;

    @AutoClose
    private FrontDoor nimbus;

    @AutoClose
    private ReplayServer logViewer;

    @BeforeAll
    void deployEachBuildOverAGoodOne(@TempDir Path folder) throws Exception {
        storm = Sandbox.start(folder.resolve("storm"), SandboxTimings.STOCK);
        nimbus = FrontDoor.digest(storm, folder, "ops", "pa55");
        logViewer = ReplayServer.start().logs(new ViewerFiles().serving(storm.workerLogs()));
        user = new CommandResult.User(new Home(folder.resolve("home")));
        user.environment.put("ISOBAR_PROD_NIMBUS_SECRET", "pa55");
        String viewer = "127.0.0.1=" + logViewer.address();
        user.isobar(
                "cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops", "--map-host", viewer);
        OrdersBuilds builds = new OrdersBuilds(folder);
        for (Kind kind : List.of(Kind.GOOD, Kind.IDLE)) {
            storm.cluster().submit(builds.good(kind.topology()), (bytes, total) -> {});
            deploys.put(kind, start(() -> user.isobar(builds.redeploy("prod", kind.topology(), kind, "2s"))));
        }
        rollback = start(() -> {
            deploys.get(Kind.GOOD).get();
            return user.isobar("rollback", "--cluster", "prod", "good", "-y", "-w", "0s", "--prove", "1s", "--json");
        });
    }

    @AfterAll
    void stop() throws InterruptedException {
        threads.shutdownNow();
        assertThat(threads.awaitTermination(5, TimeUnit.MINUTES)).isTrue();
        storm.close();
    }

    @Test
    void aGoodBuildIsProvenAndSoIsARollbackFromIt() throws Exception {
        CommandResult deploy = deploys.get(Kind.GOOD).get();

        assertThat(deploy.status()).as(deploy.err()).isZero();
        assertThat(deploy.json().get("outcome").asText()).isEqualTo("proven");
        assertThat(deploy.json().get("records").asLong()).isPositive();
        assertThat(deploy.json().get("provedSeconds").asLong()).isGreaterThanOrEqualTo(2);
        assertThat(deploy.json().get("changes")).isEmpty();

        CommandResult back = rollback.get();
        assertThat(back.status()).as(back.err()).isZero();
        assertThat(back.json().get("outcome").asText()).isEqualTo("proven");
        assertThat(back.json().get("id")).isNotEqualTo(deploy.json().get("id"));
    }

    @Test
    void aBuildWithNoInputIsUnprovenAndStays() throws Exception {
        CommandResult deploy = deploys.get(Kind.IDLE).get();

        assertThat(deploy.status()).as(deploy.err()).isEqualTo(3);
        assertThat(deploy.err()).contains("is unproven", Kind.IDLE.words());
        assertThat(deploy.json().get("succeeded").asBoolean()).isFalse();
        assertThat(storm.cluster().find(deploy.json().get("id").asText()).status())
                .isEqualTo(TopologyStatus.ACTIVE);
    }

    private Future<CommandResult> start(Callable<CommandResult> command) {
        return threads.submit(command);
    }
}
