package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionOverridesTest {
    @TempDir
    Path folder;

    @Test
    void aProfilesOverrideReachesTheJarAndItsDrawingAndNoPasswordReachesAFile() throws Exception {
        Home home = new Home(folder.resolve("home"));
        CommandResult.User ann = new CommandResult.User(home);
        Path project = Files.createDirectory(folder.resolve("shop"));
        Files.writeString(ConnectionsFile.in(project), """
        isobar: 1
        connections:
          shop: {type: sql, properties: {database: 'jdbc:postgresql://localhost/trial', user: ann, password: '${secret:db}'}}
          unused: {type: redis}
        """);
        Path file = Files.writeString(project.resolve("shop.topology.yaml"), """
        isobar: 1
        components:
          in: {type: generator, properties: {fields: [{name: n, kind: sequence}]}}
          out: {type: sql-sink, inputs: [{from: in}], properties: {connection: shop, table: t}}
        """);

        assertThat(ann.isobar(
                                "cluster",
                                "add",
                                "prod",
                                "--nimbus",
                                "localhost",
                                "--connection",
                                "shop.database=jdbc:postgresql://localhost/live?ssl=true",
                                "--connection",
                                "shop.user=x")
                        .status())
                .isZero();
        for (String leak :
                List.of("shop.password=hunter2", "shop.database=jdbc:postgresql://localhost/live?password=hunter2")) {
            assertThat(ann.isobar("cluster", "edit", "prod", "--connection", leak)
                            .err())
                    .contains("spells out a password")
                    .doesNotContain("hunter2");
        }
        assertThat(ann.isobar("cluster", "edit", "prod", "--connection", "user=x")
                        .err())
                .contains("CONNECTION.KEY");
        assertThat(ann.isobar("cluster", "edit", "prod", "--reset-connection", "shop.user")
                        .status())
                .isZero();

        Clusters clusters = Clusters.of(home, ann, Map.of());
        DrawingBuilder builder = new DrawingBuilder();
        CheckedTopology checked = builder.approve(
                clusters.adapt(
                        TopologyFile.read(file).topology(), clusters.profiles().load("prod")),
                Bindings.defaults(project),
                WorkerLocation.ELSEWHERE);
        assertThat(builder.generate(checked, WorkerLocation.ELSEWHERE).text())
                .contains("localhost/live", "\"ann\"", "${secret:db}")
                .doesNotContain("localhost/trial");
        Topology shipped = ShippedDrawing.in(
                        builder.pack(checked, WorkerLocation.ELSEWHERE, Files.createDirectory(folder.resolve("out"))),
                        "shop")
                .orElseThrow();
        assertThat(shipped.connections().own())
                .extracting(NamedConnection::name)
                .containsExactly("shop");
        assertThat(Checker.check(shipped, Bindings.defaults(folder))
                        .component("out")
                        .orElseThrow()
                        .values())
                .isEqualTo(checked.component("out").orElseThrow().values());

        assertThat(ann.isobar("export", project, "--maven", folder.resolve("maven"))
                        .status())
                .isZero();
        assertThat(folder.resolve("maven/src/main/java/topologies/ShopTopology.java"))
                .content()
                .contains("localhost/trial");
        Files.delete(ConnectionsFile.in(project));
        assertThat(ann.isobar("check", project).out())
                .contains("shop.topology.yaml:4: out: There is no connection named shop");
    }
}
