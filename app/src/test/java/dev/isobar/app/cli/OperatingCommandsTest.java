package dev.isobar.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for a cluster that is known by its Storm UI, on recorded responses. */
class OperatingCommandsTest {
    @AutoClose
    private final ReplayServer ui = ReplayServer.running().serve("actions/");

    @TempDir
    Path folder;

    private CommandResult.User user;

    OperatingCommandsTest() throws IOException {}

    @BeforeEach
    void addProfile() {
        user = new CommandResult.User(new Home(folder));
        assertThat(user.isobar(
                                "cluster",
                                "add",
                                "prod",
                                "--ui",
                                ui.address(),
                                "--map-host",
                                "localhost=" + ui.address())
                        .status())
                .isZero();
    }

    private List<String> posts() {
        return ui.takeRequests().stream()
                .filter(request -> request.method().equals("POST"))
                .map(request -> request.path().replaceFirst(".*" + Recordings.TRENDS, ""))
                .toList();
    }

    @Test
    void whateverStopsATopologyAsksFirstNamingItAndTheCluster() {
        assertThat(List.of(
                        user.isobar("kill", "--cluster", "prod", "trends"),
                        user.typing("n").isobar("deactivate", "--cluster", "prod", "trends")))
                .allMatch(shell -> shell.status() == 1 && shell.err().contains("\"trends\" on prod (" + ui.address()));
        assertThat(posts()).isEmpty();

        assertThat(List.of(
                        user.typing("y").isobar("deactivate", "--cluster", "prod", "trends"),
                        user.isobar("activate", "--ui", ui.address(), "trends"),
                        user.isobar("kill", "trends", "--cluster", "prod", "--wait", "6s", "--yes")))
                .allMatch(shell -> shell.status() == 0);
        assertThat(posts()).containsExactly("/deactivate", "/activate", "/kill/6");
    }

    @Test
    void stormUiAloneGivesTheOutlineOfAProject() throws IOException {
        CommandResult imported = user.isobar("import", "--ui", ui.address(), "trends", "-o", folder.resolve("trends"));

        assertThat(imported.out()).as(imported.err()).contains("Each card needs its class");
        assertThat(TopologyFile.read(folder.resolve("trends/trends.topology.yaml"))
                        .topology()
                        .component("sql sink"))
                .isPresent();
    }

    @Test
    void whatNeedsNimbusSaysSo() {
        assertThat(List.of(
                        user.isobar("rebalance", "--cluster", "prod", "trends", "-n", "2", "--yes"),
                        user.isobar("submit", "../samples/flight-delays", "--cluster", "prod")))
                .allMatch(shell -> shell.status() == 1 && shell.err().contains("Nimbus"));
        assertThat(posts()).isEmpty();
    }

    @Test
    void theLogsOfARunThatHasEndedAreFoundByItsNameOrItsId() {
        ui.logs(new ViewerFiles()
                .put("gone-9-1798600000/6700/worker.log", "first\n")
                .put("gone-10-1798600900/6701/worker.log", "second\n"));
        Stream.of("gone-9-1798600000", "gone-10-1798600900")
                .forEach(id ->
                        ui.serve("/api/v1/topology-workers/" + id, 500, Recordings.text("errors/topology-gone.json")));

        assertThat(user.isobar("logs", "--cluster", "prod", "gone").out()).contains("second");
        assertThat(user.isobar("logs", "--cluster", "prod", "gone", "--previous")
                        .out())
                .contains("first");
        assertThat(user.isobar("logs", "--cluster", "prod", "gone-9-1798600000").out())
                .contains("first");
        assertThat(user.isobar("logs", "--cluster", "prod", "gone", "--runs").out())
                .containsSubsequence("gone-10-1798600900", "gone-9-1798600000");
        assertThat(user.isobar("logs", "--cluster", "prod", "gone-9-1798600000", "--previous"))
                .matches(logs -> logs.status() == 1 && logs.err().contains("no logs of a run before"));
        assertThat(user.isobar("logs", "--cluster", "prod", "never"))
                .matches(logs -> logs.status() == 1 && logs.err().contains("no logs of \"never\""));
    }

    @Test
    void logsAreFilteredSearchedAndDownloaded() {
        assertThat(user.isobar("logs", "--cluster", "prod", "trends", "sql sink", "--level", "error", "-n", "2")
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("localhost:6701 ")))
                .hasSize(2)
                .allMatch(line -> line.contains("sql sink-executor") && line.contains("[ERROR]"));
        assertThat(user.isobar("logs", "--cluster", "prod", "trends", "--search", "CAFÉ")
                        .out())
                .contains("'<b>café 東京</b>' & more");
        assertThat(user.isobar("logs", "--cluster", "prod", "trends", "--search", "CAFÉ", "--match-case"))
                .matches(logs -> logs.status() == 0 && logs.out().isEmpty());
        assertThat(user.isobar("logs", "--cluster", "prod", "trends", "sink").err())
                .contains("no component \"sink\"", "sql sink");

        user.isobar("logs", "--cluster", "prod", "trends", "--download", folder.resolve("logs"));
        assertThat(folder.resolve("logs/localhost-6701-worker.log"))
                .content(UTF_8)
                .isEqualTo(Recordings.text("logviewer/download.log"));
    }

    @Test
    void aProfilesTokenGoesFromTheKeychainToTheClusterAndIntoNoFile() throws IOException {
        assertThat(user.isobar("cluster", "edit", "prod", "--ui-auth", "bearer").err())
                .contains("isobar cluster login prod");
        assertThat(user.isobar("cluster", "test", "prod"))
                .matches(test -> test.status() == 1 && test.out().contains("FAILED  storm-ui"));

        user.typing("t0ken").isobar("cluster", "login", "prod");
        ui.takeRequests();
        assertThat(user.isobar("status", "--cluster", "prod").out()).contains("trends");
        assertThat(ui.takeRequests())
                .isNotEmpty()
                .allMatch(request -> request.authorization().equals(Optional.of("Bearer t0ken")));
        assertThat(folder.resolve("clusters/prod.yaml")).content().doesNotContain("t0ken");

        user.isobar("cluster", "remove", "prod");
        assertThat(user.keychain).isEmpty();
    }

    @Test
    void aProfileIsImportedAndNeverOverwrittenByAccident() throws IOException {
        Path yaml = Files.writeString(
                folder.resolve("storm.yaml"), "nimbus.seeds: [one.invalid, two.invalid]\nnimbus.thrift.port: 7000\n");
        assertThat(user.isobar("cluster", "import", "prod", yaml).err()).contains("already");
        assertThat(user.isobar("cluster", "import", "staging", yaml).status()).isZero();
        assertThat(user.isobar("cluster").out())
                .containsSubsequence("prod", ui.address(), "staging", "one.invalid:7000,two.invalid:7000");
        assertThat(user.isobar("cluster", "add", "empty").status()).isEqualTo(2);
    }

    @Test
    void aProjectsSecretIsKeptForOneCluster() {
        user.typing("s3cret").isobar("secret", "set", "db", "--cluster", "prod");
        assertThat(user.keychain).containsExactly(Map.entry("project secret db on prod", "s3cret"));
        user.isobar("secret", "remove", "db");
        assertThat(user.keychain).hasSize(1);
        user.isobar("secret", "remove", "db", "--cluster", "prod");
        assertThat(user.keychain).isEmpty();
    }
}
