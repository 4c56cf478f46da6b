package dev.isobar.app.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.workflows.home.Home;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two users of one topology, on a Nimbus that masks a setting as Storm 3.1 does. */
class SecretsOnAClusterTest {
    private static final String PIN = "open-sesame";
    private static final String DRAWING = """
            isobar: 1
            config: {shop.pin: %s}
            components:
              ticks: {type: generator, properties: {rate: 20, fields: [{name: n, values: 7..7}]}}
              wall: {type: live-page, inputs: [{from: ticks}]}
            """;

    @TempDir
    Path folder;

    private static CommandResult onProd(CommandResult.User user, Object... args) {
        return user.isobar(
                Stream.concat(Stream.of(args), Stream.of("--cluster=prod")).toArray());
    }

    private static CommandResult succeeds(CommandResult result) {
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private static int statusOfEvents(URI link) throws Exception {
        HttpURLConnection connection =
                (HttpURLConnection) link.resolve("/events").toURL().openConnection();
        connection.setRequestProperty("Page-Token", link.getFragment());
        try {
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    /** But for jars, which have the drawing. */
    private void assertInNoFile(String home, String secret) throws Exception {
        try (Stream<Path> files = Files.walk(folder.resolve(home))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(one -> !one.toString().endsWith(".jar"))
                    .toList()) {
                assertThat(Files.readString(file, ISO_8859_1).contains(secret))
                        .as("%s has the secret", file)
                        .isFalse();
            }
        }
    }

    @Test
    @Tag("long")
    void aPagesKeyAndAMaskedSettingAreKeptInTheKeychainAndInNoFile() throws Exception {
        Path drawing = Files.writeString(
                Files.createDirectory(folder.resolve("shop")).resolve("shop.topology.yaml"), DRAWING.formatted(PIN));
        CommandResult.User ann = new CommandResult.User(new Home(folder.resolve("ann")));
        CommandResult.User bob = new CommandResult.User(new Home(folder.resolve("bob")));
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.plain(storm);
                ReplayServer viewer = ReplayServer.start().logs(new ViewerFiles().serving(storm.workerLogs()))) {
            Stream.of(ann, bob)
                    .forEach(user -> user.isobar(
                            "cluster",
                            "add",
                            "prod",
                            "--nimbus",
                            nimbus.address(),
                            "--map-host",
                            "127.0.0.1=" + viewer.address()));
            nimbus.editConfigs(config -> config.replace("shop.pin", "*****"));
            succeeds(onProd(ann, "submit", drawing));

            Await.until("the page", () -> onProd(ann, "pages", "shop"), pages -> pages.status() == 0);
            String printed = onProd(ann, "pages", "shop").out().strip();
            assertThat(printed).startsWith("wall http://127.0.0.1:");
            assertThat(statusOfEvents(URI.create(printed.substring("wall ".length()))))
                    .isEqualTo(200);
            assertThat(ann.keychain).hasSize(1);
            assertInNoFile("ann", ann.keychain.values().iterator().next());
            assertThat(onProd(bob, "pages", "shop").err()).contains("The secret live-page-key has no value for prod");

            CommandResult imported = succeeds(onProd(bob, "import", "shop"));
            assertThat(imported.out() + imported.err())
                    .contains("Nimbus masks the setting shop.pin")
                    .doesNotContain(PIN);

            Files.writeString(drawing, DRAWING.formatted("another"));
            CommandResult replaced = succeeds(onProd(bob, "submit", drawing, "--replace", "--wait=0s", "--prove=0s"));
            assertThat(replaced.err()).contains("shop.pin").doesNotContain(PIN);
            assertInNoFile("bob", PIN);
            assertThat(bob.keychain.values().remove(PIN))
                    .as("the keychain had it")
                    .isTrue();

            assertThat(onProd(bob, "rollback", "shop", "--yes").err())
                    .contains("its setting shop.pin", "ISOBAR_SECRET_SHOP_SHOP_PIN");
            succeeds(onProd(bob.typing(PIN), "secret", "set", "shop-shop-pin"));
            succeeds(onProd(bob, "rollback", "shop", "--yes", "--wait=0s", "--prove=0s"));
            assertThat(storm.cluster()
                            .read(storm.cluster().find("shop").id())
                            .config()
                            .get("shop.pin"))
                    .hasValue(PIN);
            assertInNoFile("bob", PIN);
        }
    }
}
