package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** What the window shows of a stream's meaning, and of what a crash costs. */
class MeaningTest extends WindowTest {
    private static final String DRAWING = """
            isobar: 1
            components:
              feed: {type: web-feed, properties: {url: "off"}}
              hourly:
                type: aggregate
                inputs: [{from: feed}]
                properties: {key: [author], window: 1h, time: time, figures: [{name: posts}]}
              top: {type: top, inputs: [{from: hourly}], properties: {by: posts, n: 5}}
              table: {type: sql-sink, inputs: [{from: top}], properties: {database: out, table: busiest, key: [rank]}}
            layout:
              feed: {x: 0, y: 0}
              hourly: {x: 320, y: 0}
              top: {x: 0, y: 200}
              table: {x: 320, y: 200}
            """;

    @Test
    void aCardSaysWhatACrashCostsAndAQuickFixKeepsResultsFromBeingOverwritten() throws Exception {
        Files.writeString(folder.resolve("posts.topology.yaml"), DRAWING);
        user = new User(workflows, folder, Optional.of(folder));

        user.seesOnCard("feed", "A crash loses messages");
        user.select("feed");
        user.sees(".caveat-notice", "A feed cannot be read again");

        user.select("top");
        user.seesNo(".caveat-notice");
        user.eventually(() -> assertThat(user.field("Window").getText()).isEqualTo("1h"));
        user.sees("#property-time", "window_start", "Follows its input");

        user.sees(".problems", "each 1h window of top overwrites the results of the one before");
        user.click(user.find(".problems .fix", "Add window_start to the key"));
        user.sees(".problems", "No problems");
        user.shortcut(KeyCode.Z);
        user.sees(".problems", "The key lacks window_start");
    }
}
