package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.components.testing.Programs;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One topology's life on a real cluster that is reached only through its profile, with a password. */
class SubmitCommandTest {
    @TempDir
    Path folder;

    private CommandResult.User user;

    private CommandResult onProd(Object... args) {
        return user.isobar(
                Stream.concat(Stream.of(args), Stream.of("--cluster", "prod")).toArray());
    }

    private void awaitAcked(long count) throws Exception {
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
        while (onProd("status", "numbers", "--json")
                        .component("out")
                        .get("acked")
                        .asLong()
                != count) {
            assertThat(deadline.pause()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"topology.workers=many, takes whole number", "db.password=hunter2, holds a secret"})
    void aSettingThatCannotBeSubmittedIsRefusedBeforeAnythingRuns(String setting, String words) throws Exception {
        user = new CommandResult.User(new Home(folder.resolve("home")));
        user.isobar("cluster", "add", "prod", "--nimbus", "127.0.0.1:" + Programs.freePort());

        CommandResult refused = onProd("submit", "--jar", "absent.jar", "-c", setting);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(words).doesNotContain("hunter2");
    }

    @Test
    void submitReplaceRebalanceAndKill() throws Exception {
        Path project = Files.createDirectory(folder.resolve("numbers"));
        Files.writeString(project.resolve("in.csv"), "n\n1\n2\n3\n");
        Files.writeString(project.resolve("numbers.topology.yaml"), """
                isobar: 1
                parameters: {least: 9}
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  step: {type: filter, inputs: [{from: in}], properties: {condition: 'n >= ${least}'}}
                  out: {type: log-sink, inputs: [{from: step}]}
                """);
        user = new CommandResult.User(new Home(folder.resolve("home")));
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.digest(storm, folder, "ops", "pa55")) {
            user.isobar(
                    "cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops", "--set", "least=2");
            user.typing("pa55").isobar("cluster", "login", "prod");

            assertThat(onProd("submit", project).out()).startsWith("Submitted numbers-1-");
            awaitAcked(2);

            assertThat(onProd("submit", project).err()).contains("The new build does not differ.");
            CommandResult unasked = onProd("submit", project, "--set", "least=1");
            assertThat(unasked.status()).isOne();
            assertThat(unasked.err()).contains("jar: ", "Replace \"numbers\" on prod", "Nothing was changed");
            assertThat(onProd("submit", project, "--set", "least=1", "--replace", "--wait", "0s")
                            .out())
                    .startsWith("Submitted numbers-2-");
            awaitAcked(3);

            assertThat(onProd("rebalance", "numbers", "-e", "step=8", "--yes"))
                    .matches(shell -> shell.status() == 1 && shell.err().contains("most is 4"));
            assertThat(onProd("rebalance", "numbers", "-e", "step=3", "--wait", "0s", "--yes")
                            .out())
                    .containsPattern("step +3");

            assertThat(onProd("kill", "numbers", "--wait", "0s", "--yes").status())
                    .isZero();
            storm.cluster().awaitNameFree("numbers", Duration.ofMinutes(1));
            assertThat(onProd("status").out()).contains("no topologies");

            Path jar = HandWrittenJar.jar(folder);
            CommandResult foreign =
                    user.isobar("submit", "--jar", jar, "--main", "shop.Words", "--cluster", "prod", "--", "words");
            assertThat(foreign.out()).as(foreign.err()).startsWith("Submitted words-3-");
            assertThat(foreign.err()).contains("This runs shop.Words on this computer");
            Path deployed = folder.resolve("deployed.jar");
            storm.cluster().deployer().retrieve(storm.cluster().find("words"), deployed);
            assertThat(Jars.entries(deployed)).contains("dev/isobar/components/probe/Probe.class");
            assertThat(Jars.entries(jar)).noneMatch(entry -> entry.startsWith("dev/"));

            assertThat(onProd("import", "words").out())
                    .contains("shop.Words$Split", "split (default), partial-key: word", "shop.password: \"***\"");
            assertThat(onProd("import", "words", "-o", folder.resolve("words")).out())
                    .contains("its Split got its values for gap");
            assertThat(user.isobar("check", folder.resolve("words")).status()).isZero();
            assertThat(user.isobar("import", "--jar", jar, "--main", "shop.Words", "--", "a", "b")
                            .err())
                    .contains("submits a, b. Choose one of them with --topology");
        }
    }
}
