package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class ConnectionsOnAClusterTest {
    @TempDir
    Path folder;

    private CommandResult.User ann;

    private CommandResult succeeds(Object... args) {
        CommandResult result = ann.isobar(args);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private static void awaitMoreRows(Postgres database, String schema) throws Exception {
        String count = "select count(*) from " + schema + ".ticks";
        List<String> before = database.query(count);
        Await.until("more rows in " + schema, () -> !database.query(count).equals(before));
    }

    @Test
    void aSubmitWritesWhereTheProfileSaysAndARollbackWhereItSaidThen() throws Exception {
        ann = new CommandResult.User(new Home(folder.resolve("ann")));
        Path project = Files.createDirectory(folder.resolve("shop"));
        Files.writeString(project.resolve("shop.topology.yaml"), """
        isobar: 1
        config: {isobar.state.connection: state}
        components:
          ticks: {type: generator, properties: {rate: 20, fields: [{name: n, kind: sequence}]}}
          table: {type: sql-sink, inputs: [{from: ticks}], properties: {connection: shop, table: ticks}}
        """);
        try (Postgres database = new Postgres();
                Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.plain(storm);
                ReplayServer viewer = ReplayServer.start().logs(new ViewerFiles().serving(storm.workerLogs()))) {
            for (String schema : List.of("trial", "blue", "green")) {
                database.query("create schema " + schema);
                database.query("create table " + schema + ".ticks (n bigint)");
            }
            String in = database.url() + (database.url().contains("?") ? "&" : "?") + "currentSchema=";
            Files.writeString(ConnectionsFile.in(project), """
        isobar: 1
        connections:
          shop: {type: sql, properties: {database: '%1$strial', user: %2$s, password: '${secret:db}'}}
          state: {type: sql, properties: {database: '%1$spublic', user: %2$s, password: '${secret:db}'}}
        """.formatted(in, "isobar"));
            ann.environment.put("ISOBAR_SECRET_DB", Given.PASSWORD);
            succeeds(
                    "cluster",
                    "add",
                    "prod",
                    "--nimbus",
                    nimbus.address(),
                    "--map-host",
                    "127.0.0.1=" + viewer.address(),
                    "--connection",
                    "shop.database=" + in + "blue");

            succeeds("export", project, "--flux", folder.resolve("shop.flux.yaml"));
            assertThat(succeeds("submit", project, "--cluster=prod", "--prove=0s")
                            .err())
                    .contains("profile sets shop.database = " + in + "blue");
            awaitMoreRows(database, "blue");

            succeeds("cluster", "edit", "prod", "--connection", "shop.database=" + in + "green");
            CommandResult replaced =
                    succeeds("submit", project, "--cluster=prod", "--replace", "--wait=0s", "--prove=0s");
            assertThat(replaced.err())
                    .contains("connection shop: database " + in + "blue -> " + in + "green")
                    .doesNotContain(Given.PASSWORD);
            awaitMoreRows(database, "green");

            succeeds("rollback", "shop", "--cluster=prod", "--yes", "--wait=0s", "--prove=0s");
            awaitMoreRows(database, "blue");
            assertThat(database.query("select count(*) from trial.ticks")).containsExactly("0");
        }
    }
}
