package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs in the real sandbox. */
class RedriveTest extends WindowTest {
    /** The folder is watched, so that the run never ends and the next one does not read the orders again. */
    private static final String DRAWING = """
            isobar: 1
            components:
              orders:
                type: file-source
                properties:
                  path: '%s'
                  watch: true
                  fields: [{name: id, type: long}, {name: items, type: long}, {name: total, type: decimal}]
              large:
                type: filter
                inputs: [{from: orders}]
                properties: {condition: '100 / items > 0'}
              kept: {type: file-sink, inputs: [{from: large}], properties: {path: kept.jsonl}}
              all: {type: file-sink, inputs: [{from: orders}], properties: {path: all.jsonl}}
            """;

    @Test
    void aRejectedRecordIsFixedAndRedrivenIntoTheResultOnce() throws Exception {
        Path inbox = Files.createDirectory(temporary.resolve("inbox"));
        Files.writeString(inbox.resolve("orders.csv"), "id,items,total\n1,2,9.90\n2,0,12.50\n3,1,5.00\n4,many,7.00\n");
        Files.writeString(folder.resolve("shop.topology.yaml"), DRAWING.formatted(inbox));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("orders", "large", "kept", "all");
        user.press("Run");
        user.seesOnCard("orders", "3 acked");
        user.seesOnCard("large", "1 rejected");

        user.sees(".status", "Since the workers last started, 2 records were rejected");
        // Selecting opens the inspector, which would move the button of an error that opened at the same time.
        user.select("large");
        user.sees(".inspector", "Keep when");
        user.robot.push(KeyCode.ENTER);
        user.press("Show Dead Letters");
        user.sees(".letter-causes .table-cell", "large", "by zero", "orders", "many");
        user.sees(".letters", "id", "items", "total");
        user.sees(".letters .table-cell", "waiting", "orders.csv:3", "12.50");
        user.press("Re-drive 1");
        user.sees(".letters .table-cell", "rejected again", "orders.csv:3");
        user.shortcut(KeyCode.DIGIT3);
        user.seesNo(".letter-causes");
        // This button follows the verdict's text, whose length changes each second.
        user.robot.interact(((Button) user.find(".button", "Dead Letters"))::fire);
        user.sees(".letter-causes .table-cell", "large", "orders");

        user.seesSelected("large");
        user.enter("Keep when", "items == 0 || 100 / items > 0");
        user.menu("Run", "Continue in Sandbox");
        user.shortcut(KeyCode.DIGIT3);
        user.sees(".build", "Submitted to the sandbox as shop-2-");
        user.menu("View", "Dead Letters");
        user.click(user.find(".letter-causes .table-cell", "large"));
        user.click(user.find(".letters .table-cell", "rejected again"));
        user.press("Re-drive 1");
        user.sees(".letters .table-cell", "done", "orders.csv:3");
        user.sees(".letters-title", "1 waiting, 1 done");
        assertThat(User.ask(() -> user.shown(".dead-letters .button")
                        .filter(button -> User.textsIn(button).anyMatch("Re-drive"::equals))
                        .allMatch(button -> button.isDisabled())))
                .isTrue();

        assertThat(Files.readAllLines(folder.resolve("kept.jsonl")))
                .containsExactlyInAnyOrder(
                        "{\"id\":1,\"items\":2,\"total\":9.90}",
                        "{\"id\":2,\"items\":0,\"total\":12.50}",
                        "{\"id\":3,\"items\":1,\"total\":5.00}");
        assertThat(Files.readAllLines(folder.resolve("all.jsonl"))).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    @Tag("long")
    void aLetterReplacesTheRowOfItsKeyOnlyWhenTheUserSaysSo() throws Exception {
        Path inbox = Files.createDirectory(temporary.resolve("inbox"));
        Files.writeString(inbox.resolve("a.csv"), "id,items,total\n2,0,12.50\n");
        Files.writeString(
                folder.resolve("shop.topology.yaml"),
                DRAWING.formatted(inbox)
                        + "  latest: {type: live-page, inputs: [{from: large}], properties: {key: [id]}}\n");
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("orders", "large", "kept", "all", "latest");
        user.press("Run");
        user.seesOnCard("large", "1 rejected");
        user.seesOnCard("orders", "1 acked");
        user.select("large");
        user.enter("Keep when", "items >= 0");
        user.menu("Run", "Continue in Sandbox");
        user.shortcut(KeyCode.DIGIT3);
        user.sees(".build", "Submitted to the sandbox as shop-2-");
        Files.writeString(inbox.resolve("b.csv"), "id,items,total\n2,1,5.00\n3,1,5.00\n");
        user.seesOnCard("latest", "2 executed");
        user.menu("View", "Dead Letters");
        user.sees(".letters .table-cell", "waiting");

        user.press("Re-drive 1");
        user.sees(".letter-detail", "already has a row", "press Overwrite");
        user.press("Overwrite");
        user.sees(".dialog-pane", "let 1 overwrite a row that may be newer");
        user.click(user.find(".dialog-pane .button", "Overwrite"));

        user.sees(".letters-title", "1 done");
        assertThat(Files.readAllLines(folder.resolve("kept.jsonl"))).hasSize(3).doesNotHaveDuplicates();
    }
}
