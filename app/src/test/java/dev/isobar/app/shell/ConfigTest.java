package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ConfigTest extends WindowTest {
    @Test
    void aKeyIsCompletedShowsItsTypeAndDefaultAndIsChecked() throws Exception {
        Path file = startSample();
        user.select("late");

        user.press("Resources and Storm config");
        user.enter("CPU (%)", "25");
        user.type("Add a config key", "debu");
        user.sees(".suggestions", "topology.debug", "true or false");
        user.robot.push(KeyCode.ENTER);
        user.sees(".inspector", "true or false, by default false");
        user.robot.write("7", 0).push(KeyCode.ENTER);
        user.sees(".inspector .fault", "topology.debug takes true or false");
        user.enter("topology.debug", "true");

        assertThat(save(file).component("late").orElseThrow().config().values())
                .isEqualTo(Map.of(
                        Settings.CPU_PERCENT, new ConfigValue.Whole(25), "topology.debug", new ConfigValue.Flag(true)));
    }

    @Test
    void noAckersIsAtMostOnceAndAWaitStrategyIsPickedFromAList() throws Exception {
        Path file = startSample();

        user.press("Tuning");
        user.enter("Ackers", "0");
        user.sees(".inspector", "Nothing is tracked or replayed");
        user.type("Spout wait strategy", "park");
        user.click(user.find(".picker-item", "WaitStrategyPark"));

        assertThat(save(file).settings().get("topology.spout.wait.strategy"))
                .contains(new ConfigValue.Text("org.apache.storm.policy.WaitStrategyPark"));
    }

    @Test
    void aProblemLeadsToItsKeyAndQuickFixesMendProblems() throws Exception {
        startSample(yaml -> yaml.replace("delay > 15", "dleay > 15") + "\nconfig:\n  topology.debug: 3\n");

        user.click(user.find(".problem > .label", "topology.debug takes"));
        assertThat(user.field("topology.debug").isFocused()).isTrue();
        user.click(user.find(".problems .fix", "Change dleay to delay"));
        user.seesOnCard("late", "delay > 15");
        user.find(".problems .fix", "Remove topology.debug");
        user.shortcut(KeyCode.PERIOD);
        user.pick("remove");

        user.sees(".problems", "No problems");
    }
}
