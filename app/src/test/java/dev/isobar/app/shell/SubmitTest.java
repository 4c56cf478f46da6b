package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** One topology's life on a real cluster, which is the window's sandbox behind a password and a profile. */
class SubmitTest extends ClusterTest {
    @Test
    void aSecretIsAskedForInTheSandboxTooAndGivingUpStartsNothing() throws Exception {
        openNumbers();
        user.press("Run");
        user.sees(".dialog-pane", "Let this trial write outside this computer?", "${secret:hook}");
        answer("Allow and Run");
        user.sees(".dialog-pane", "The secret hook has no value for the sandbox");
        answer("Cancel");
        bottomTab("Build");
        user.sees(".build", "Cancelled");
        assertThat(workflows.sandbox().running()).isEmpty();
    }

    @Test
    void submitRedeployRebalanceOntoANewSupervisorAndKill() throws Exception {
        Sandbox storm = workflows.sandbox().get();
        try (FrontDoor nimbus = FrontDoor.digest(storm, temporary, "ops", "pa55")) {
            addProd(nimbus);
            openNumbers();
            clickOn("Cluster");
            user.click(user.find(".menu-item", "prod"));
            user.press("Submit");
            user.enter("Value of hook", ui.address());
            user.sees(".build", "Submitted to prod as numbers-1-");
            user.seesOnCard("in", "3 acked");

            user.menu("Cluster", "Rebalance…");
            user.type("Executors of step", "5");
            user.sees(".ceiling", "The most for step is 4");
            answer("Redeploy…");
            user.sees(".dialog-pane", "Replace numbers on prod?", "step: executors 1 → 5");
            assertThat(User.ask(() -> user.texts(".change .help"))).doesNotContain("config");
            user.type("Seconds to drain", "0");
            user.type("Seconds to prove", "1");
            answer("Replace");
            user.sees(".build", "Draining");
            user.closeWindow();
            user.sees(".dialog-pane", "numbers is being replaced on prod");
            answer("OK");
            user.sees(".build", "Submitted to prod as numbers-2-", "Proven: it processed 3 records");

            user.shortcut(KeyCode.S);
            user.eventually(() -> assertThat(user.texts(".pages .tab")).contains("numbers"));
            user.shortcut(KeyCode.W);
            user.menu("Cluster", "Add a Supervisor to the Sandbox");
            user.sees(".table-cell", "supervisor-2", "numbers", "Idle");

            user.click(user.shown(".clusters .topology .entry")
                    .reduce((sandbox, prod) -> prod)
                    .orElseThrow());
            user.seesOnCard("step", "Filter", "3 executed");
            user.press("Rebalance…");
            user.sees(".dialog-pane", "Rebalance numbers on prod?");
            user.type("Workers", "2");
            user.type("Seconds to drain", "0");
            answer("Rebalance");
            user.sees(".outcome", "Nimbus has assigned 2 workers.");
            assertThat(storm.cluster().overview().supervisors())
                    .hasSize(2)
                    .allSatisfy(supervisor -> assertThat(supervisor.workers()).hasSize(1));

            user.press("Kill…");
            user.type("Seconds to drain", "0");
            answer("Kill");
            user.sees(".status", "Gone");
            assertThat(storm.cluster().topologies()).isEmpty();
        }
    }

    private void openNumbers() throws IOException, TimeoutException {
        Files.writeString(folder.resolve("in.csv"), "n\n1\n2\n3\n");
        Files.writeString(folder.resolve("numbers.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  step: {type: filter, inputs: [{from: in}], properties: {condition: 'n > 9'}}
                  out: {type: webhook, inputs: [{from: step}], properties: {url: '${secret:hook}'}}
                """);
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "step", "out");
    }
}
