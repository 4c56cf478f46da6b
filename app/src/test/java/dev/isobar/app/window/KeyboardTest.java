package dev.isobar.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class KeyboardTest extends WindowTest {
    @Test
    void theCommandListRunsWhatTheMenusHold() throws Exception {
        start();

        user.shortcut(KeyCode.SHIFT, KeyCode.P);
        user.sees(".picker", "New Topology", "File");
        assertThat(User.ask(() -> user.texts(".picker"))).doesNotContain("Save");
        user.robot.write("topology new", 0).push(KeyCode.ENTER);

        user.sees(".placeholder-note", "Start with a spout");
        user.seesNo(".picker");
    }
}
