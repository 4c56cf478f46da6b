package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Notes;
import dev.isobar.components.testing.Await;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the window says and asks about state. */
class StateTest extends ClusterTest {
    private static final String DAYS = """
            isobar: 1
            components:
              in: {type: generator, properties: {rate: 50, fields: [{name: word, kind: text, values: a}]}}
              day: {type: aggregate, inputs: [{from: in}], properties: {key: [word], window: 1d, figures: [{name: n}]}}
              out: %s
            """;

    private void open(String sink) throws IOException, TimeoutException {
        Files.writeString(folder.resolve("days.topology.yaml"), DAYS.formatted(sink));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "day", "out");
    }

    private void setWindow(String length) {
        user.select("day");
        user.enter("Window", length);
    }

    @Test
    void aStopOffersToFlushAndContinueAsksOnlyWhereStateCannotFollow() throws Exception {
        open("{type: file-sink, inputs: [{from: day}], properties: {path: out.jsonl}}");
        user.press("Run");
        bottomTab("Build");
        user.sees(".build", "Submitted to the sandbox");
        Path logs = workflows.sandbox().get().workerLogs();
        Await.until(() -> {
            String run = workflows.sandbox().get().cluster().find("days").id();
            assertThat(Notes.newest(logs.resolve(run), "day#0")).hasValue("1");
        });
        user.press("Stop");
        user.sees(".banner", "The open windows of day are kept");

        setWindow("2d");
        user.press("Continue");
        user.sees(".dialog-pane", "The state of day cannot be carried");
        answer("Run");
        user.sees(".dialog-pane", "Choose what the new run starts from");
        answer("Cancel");

        user.press("Flush");
        user.sees(".banner", "their results are written");
        assertThat(folder.resolve("out.jsonl")).content().contains("\"word\":\"a\"");
    }

    @Test
    @Tag("long")
    void aRefusalLeadsToTheProfilesStoreAndAFreshCardCanBeRolledBack() throws Exception {
        Sandbox storm = workflows.sandbox().get();
        try (FrontDoor nimbus = FrontDoor.digest(storm, temporary, "ops", "pa55")) {
            addProd(nimbus);
            open("{type: log-sink, inputs: [{from: day}]}");
            clickOn("Cluster");
            user.click(user.find(".menu-item", "prod"));
            user.press("Submit");
            user.sees(".dialog-pane", "needs a state store on prod");
            answer("Add a State Store…");
            user.type("State store address", "file:" + Files.createDirectory(temporary.resolve("store")));
            answer("Save");
            user.sees(".build", "Submitted to prod as days-", "State is kept in");
            Await.until(() -> assertThat(storm.cluster()
                            .read(storm.cluster().find("days").id())
                            .component("in")
                            .orElseThrow()
                            .counts()
                            .acked()
                            .orElse(0))
                    .isPositive());
            String first = storm.cluster().find("days").id();

            setWindow("2d");
            user.press("Submit");
            user.sees(".dialog-pane", "Replace days on prod?", "The state of day cannot be carried");
            user.click(user.find(".radio-button", "Start day from nothing, and keep the rest"));
            user.type("Seconds to drain", "0");
            answer("Replace");
            user.sees(".build", "but starts day from nothing");

            user.menu("Cluster", "Roll Back…");
            user.sees(".dialog-pane", "The build of " + first + " runs again");
            user.type("Seconds to drain", "0");
            answer("Roll Back");
            user.sees(".page-head", "days on prod");
            assertThat(storm.cluster()
                            .read(storm.cluster().find("days").id())
                            .config()
                            .get("isobar.resume.savepoint"))
                    .hasValue(first);
        }
    }
}
