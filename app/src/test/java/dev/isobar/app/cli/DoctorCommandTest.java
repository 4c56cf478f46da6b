package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorCommandTest {
    @TempDir
    Path folder;

    /** Examines the end of a series. A single reading has no current rates, so it is judged by Storm's means. */
    private static CommandResult doctor(String series, String... options) throws IOException {
        List<Recordings.Poll> polls = Recordings.series(series);
        Recordings.Poll last = polls.get(polls.size() - 1);
        try (ReplayServer ui = ReplayServer.start().serve(last)) {
            return isobar(Stream.concat(
                            Stream.of("doctor", "--ui", ui.address(), last.topologyId(), "--for", "0s"),
                            Stream.of(options))
                    .toArray());
        }
    }

    @Test
    void aBottleneckIsPrintedWithTheExecutorsThatItNeeds() throws IOException {
        JsonNode report = doctor("slow-bolt", "--json", "--target-rate", "400").json();

        assertThat(report.get("findings")).hasSize(1);
        assertThat(report.at("/findings/0").toString())
                .contains(
                        "\"kind\":\"bottleneck\",\"component\":\"enrich\",\"evidence\":\"enrich is", "\"executors\":6");
        assertThat(report.at("/sizing/components").findValuesAsText("needed")).containsExactly("1", "6", "1");
        assertThat(doctor("slow-bolt").out())
                .contains("\nbottleneck: enrich")
                .containsPattern("enrich +97/s +1.00 +[34]\\d0/s +8 +2 +6");
    }

    @Test
    void oneReportGivesNoAllClearAndAnUnscheduledTopologyIsNotJudged() throws IOException {
        assertThat(doctor("healthy").out())
                .startsWith("Cannot see: ")
                .contains("Nothing found so far")
                .doesNotContain("Nothing is wrong");
        assertThat(doctor("healthy", "--json").json().toString()).startsWith("{\"findings\":[],\"judged\":true");
        assertThat(doctor("no-free-slot", "--json").json().toString())
                .contains("\"kind\":\"unscheduled\",\"component\":null", "\"judged\":false")
                .doesNotContain("executors");
    }

    @Test
    void checkFailsOnTroubleAndWhenItCannotSee() throws IOException {
        assertThat(doctor("no-free-slot").status()).isZero();
        assertThat(doctor("no-free-slot", "--check"))
                .matches(shell -> shell.status() == 1 && shell.out().startsWith("Failing: No worker"));
        assertThat(doctor("healthy", "--check").status()).isOne();
        assertThat(doctor("no-free-slot", "--json").json().get("verdict").toString())
                .contains("\"state\":\"failing\",\"cause\":\"no-slot\"");
    }

    @Test
    void whatCannotWorkIsRefusedBeforeTheWatch() throws IOException {
        assertThat(doctor("slow-bolt", "--target-rate", "-5"))
                .matches(shell -> shell.status() == 2 && shell.err().contains("above 0"));
        assertThat(doctor("slow-bolt", "--apply", "--yes"))
                .matches(shell -> shell.status() == 1
                        && shell.err().contains("Nimbus")
                        && shell.out().isEmpty());
    }

    @Test
    @Tag("long")
    void applyRebalancesAFusedChainAndThenRedeploysItsDrawing() throws Exception {
        String step = "{type: filter, inputs: [{from: %s}], properties: {condition: '%s'}}";
        String slow =
                "new java.util.concurrent.CompletableFuture<Boolean>().completeOnTimeout(true, 50, java.util.concurrent.TimeUnit.MILLISECONDS).join()";
        Path file = Files.writeString(folder.resolve("slow.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: generator, properties: {rate: 100, fields: [{name: n, values: 1..100}]}}
                  # Keep this note.
                  quick: %s
                  wait: %s
                """.formatted(
                        step.formatted("in", "n > 0"), step.formatted("quick", slow)));
        CommandResult.User user = new CommandResult.User(new Home(folder.resolve("home")));
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.digest(storm, folder, "ops", "pa55")) {
            user.isobar("cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops");
            user.typing("pa55").isobar("cluster", "login", "prod");
            assertThat(user.isobar("submit", file, "--cluster", "prod").status())
                    .isZero();

            CommandResult unasked = user.isobar("doctor", "--cluster", "prod", "slow", "--apply");
            System.out.println(unasked);
            assertThat(unasked.status()).isOne();
            assertThat(unasked.err()).contains("pass --project", "is lost", "Nothing was changed");

            CommandResult capped =
                    user.isobar("doctor", "--cluster", "prod", "slow", "--apply", "--yes", "--wait", "0s");
            System.out.println(capped);
            assertThat(capped.out()).contains("×1 → ×4");

            CommandResult redeployed = user.isobar(
                    "doctor",
                    "--cluster",
                    "prod",
                    "slow",
                    "--apply",
                    "--yes",
                    "--wait",
                    "0s",
                    "--prove",
                    "1s",
                    "--project",
                    file,
                    "--json");
            System.out.println(redeployed);
            JsonNode after = redeployed.json().at("/applied/after");
            assertThat(after.get("rate").asDouble()).isCloseTo(100, withinPercentage(10));
            assertThat(after.get("findings")).isEmpty();
            assertThat(file)
                    .content()
                    .contains(
                            "# Keep this note.",
                            "executors: " + redeployed.json().at("/applied/executors/wait"));
        }
    }
}
