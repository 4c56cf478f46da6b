package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class TuplesTest extends WindowTest {
    @Test
    void thePreviewFollowsEditsTakesTypedInputAndBecomesATest() throws Exception {
        startSample();
        user.select("late");
        user.shortcut(KeyCode.T);
        user.sees(".tuples", "origin: string");
        user.sees(".tuples .table-cell", "DTW", "66.0");

        user.enter("Keep when", "delay > 90");
        user.eventually(() -> assertThat(String.join(" ", user.texts(".tuples .table-cell")))
                .contains("HNL")
                .doesNotContain("66.0"));

        user.menu("Run", "Edit Preview Input…");
        TextArea input = (TextArea) user.find(".tuples-input");
        user.robot.interact(() -> input.setText("{"));
        user.press("OK");
        user.sees(".tuples-dialog", "Line 1 is not valid JSON");
        user.robot.interact(
                () -> input.setText("{\"date\": \"\", \"delay\": 99, \"origin\": \"XYZ\", \"destination\": \"\"}"));
        user.press("OK");
        user.select("output");
        user.sees(".tuples-tools", "Into output: 1 tuple");
        user.sees(".tuples .table-cell", "XYZ");

        user.click(user.find(".bottom-dock .tab", "Tests"));
        user.sees(".tests", "This drawing has no tests");
        user.menu("Run", "Save Preview as Test…");
        user.press("OK");
        user.sees(".test-list", "first-records");
        user.click(user.find(".bottom-dock .tab", "Tuples"));
        user.sees(".tuples-tools", "Saved");
        assertThat(folder.resolve("tests/delays/first-records.json"))
                .content()
                .contains("{\"origin\": \"XYZ\", \"count\": 1}");
        assertThat(folder.resolve("late-flights.jsonl")).doesNotExist();
    }
}
