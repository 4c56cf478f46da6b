package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.declaration.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Component types that come from a project's library. */
class LibraryTest extends WindowTest {
    @Test
    void addingALibraryMendsItsCardsAndFillsThePalette() throws Exception {
        Files.writeString(folder.resolve("in.csv"), "n\n1\n");
        Path file = Files.writeString(folder.resolve("shop.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  alerts: {type: mqtt.sink, inputs: [{from: in}], properties: {topic: delays}}
                """);
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "alerts");
        user.sees(".problems", "alerts: The type mqtt.sink is missing");
        user.select("alerts");

        user.menu("Code", "Add Library…");
        user.press("Add mqtt");

        user.sees(".inspector", "Test Connection");
        user.sees(".problems", "No problems");
        user.enter("Topic", "delays/#");
        user.sees(".problems", "must be a topic without the wildcards");
        user.enter("Topic", "late");
        user.select("alerts");
        user.shortcut(KeyCode.C);
        user.shortcut(KeyCode.V);
        user.card("alerts-2");
        user.sees(".inspector", "Test Connection");
        user.doubleClick(user.paletteEntry("mqtt-source"));
        user.card("mqtt-source");
        assertThat(user.texts(".palette .type")).contains("MQTT source").doesNotContain("MqttSource");
        assertThat(save(file).component("alerts-2").orElseThrow().properties())
                .isEqualTo(Map.of("topic", new Value.Text("late")));
    }
}
