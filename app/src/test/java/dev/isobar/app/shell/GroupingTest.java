package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Groups and saved groups, by real gestures. */
class GroupingTest extends WindowTest {
    private static final String SLOW = """
            isobar: 1
            parameters: {limit: 15}
            components:
              input: {type: group-input, properties: {fields: [{name: delay, type: long}]}}
              late: {type: filter, inputs: [{from: input}], properties: {condition: "delay > ${limit}"}}
              output: {type: group-output, inputs: [{from: late}]}
            """;

    private void groupLateAndCount() {
        user.select("late");
        user.robot.press(KeyCode.SHIFT);
        user.click(user.middleOf("count"));
        user.robot.release(KeyCode.SHIFT);
        user.seesSelected("late", "count");
        user.shortcut(KeyCode.G);
        user.enter("Name", "tally");
        user.seesCards("flights", "tally", "output");
    }

    /** The sample, with a use of the saved group slow in the place of its filter. */
    private void startWithUse(String group) throws Exception {
        Files.writeString(folder.resolve("slow.group.yaml"), group);
        startSample(text -> text.replaceFirst(
                "(?s)  late:\n    type: filter.*?\n  count:",
                "  late: {saved-group: slow, inputs: [{from: flights}]}\n  count:"));
    }

    @Test
    void aGroupIsFoldedSavedAndUsedTwice() throws Exception {
        Path file = startSample(text -> text.replaceFirst("condition: .*", "condition: \"delay > \\${limit}\"")
                .replace("parameters:\n", "parameters:\n  limit: 15\n"));
        groupLateAndCount();
        user.seesWires("flights → tally", "tally → output");

        user.press("Unfold Group");
        user.seesCards("flights", "late", "count", "output");
        user.doubleClick(user.robot.point(user.find(".group-title", "tally")).query());
        user.seesCards("flights", "tally", "output");

        user.press("Save Group for Reuse…");
        user.type("Saved group", "delays-by-airport");
        user.robot.push(KeyCode.ENTER);
        user.sees(".project", "delays-by-airport");
        user.seesOnCard("tally", "limit=${limit}");

        user.drag(
                user.paletteEntry("group-delays-by-airport"),
                user.middleOf("tally").add(0, 130));
        user.enter("Name", "worst");
        user.enter("limit", "180");
        user.wire("flights", "worst");
        user.wire("worst", "output");
        user.seesWires("flights → tally", "tally → output", "flights → worst", "worst → output");
        user.sees(".problems", "No problems");

        Topology saved = save(file);
        assertThat(saved.components())
                .extracting(Component::id)
                .containsExactly("flights", "tally.late", "tally.count", "output", "worst.late", "worst.count");
        assertThat(saved.components()).extracting(Component::lastingId).contains("count", "delays-by-airport.count");
        assertThat(saved.component("worst.late").orElseThrow().properties())
                .containsEntry("condition", new Value.Text("delay > 180"));

        user.doubleClick(user.middleOf("worst"));
        user.seesCards("worst.late", "worst.count");
        user.select("worst.late");
        user.sees(".inspector", "delay > 180");
        user.press("Back");
        user.seesSelected("worst");
        user.press("Detach from Saved Group");
        user.press("Ungroup");
        user.seesCards("flights", "tally", "output", "worst.late", "worst.count");
        user.shortcut(KeyCode.Z);
        user.shortcut(KeyCode.Z);
        user.sees(".inspector", "A use of this saved group");
    }

    @Test
    @Tag("long")
    void aChangeToTheSavedGroupReachesAnOpenUseAndItsProblemNamesTheCard() throws Exception {
        startWithUse(SLOW);
        user.select("late");
        user.press("Edit Saved Group");
        user.seesCards("input", "late", "output");
        user.sees(".problems", "No problems");
        user.select("late");
        user.enter("Keep when", "delay > most");
        save(folder.resolve("slow.group.yaml"));
        user.shortcut(KeyCode.W);

        user.eventually(() -> assertThat(user.shown(".component").filter(card -> User.is(card, "error")))
                .hasSize(1));
        user.sees(".pages .tab", "delays");
        user.click(user.find(".problems .problem", "late.late: "));
        user.sees(".group-bar", "Inside late, a use of slow");
        user.seesSelected("late.late");

        Files.writeString(folder.resolve("slow.group.yaml"), "components: [");
        user.sees(".problems", "late: The saved group slow cannot be read");
        user.seesWires("flights → late", "late → count", "count → output");
        Files.writeString(folder.resolve("slow.group.yaml"), SLOW);
        user.sees(".problems", "No problems");
        assertThat(User.ask(() -> user.texts(".pages .tab"))).contains("delays");
    }

    @Test
    @Tag("long")
    void aUseIsPastedFoundAndSavedIntoAnotherProject() throws Exception {
        startWithUse(SLOW);
        user.select("late");
        user.shortcut(KeyCode.C);
        user.shortcut(KeyCode.V);
        user.seesSelected("late-2");
        user.shortcut(KeyCode.F);
        user.pick("late-2.late");
        user.seesCards("late-2.late");
        user.robot.push(KeyCode.ESCAPE).push(KeyCode.ESCAPE).push(KeyCode.DELETE);
        user.seesCards("flights", "late", "count", "output");

        Path other = Files.createDirectory(temporary.toRealPath().resolve("other"));
        Files.writeString(other.resolve("slow.group.yaml"), SLOW.replace(">", "<"));
        user.chooses.add(other.resolve("copy.topology.yaml"));
        user.shortcut(KeyCode.SHIFT, KeyCode.S);
        user.sees(".project", "copy", "slow-2");
        user.eventually(() -> assertThat(user.texts(".pages .tab")).contains("copy"));
        assertThat(other.resolve("copy.topology.yaml")).content().contains("saved-group: slow-2");

        Files.delete(other.resolve("slow-2.group.yaml"));
        user.sees(".banner", "The project lacks slow-2.group.yaml");
        user.shortcut(KeyCode.S);
        user.eventually(() -> assertThat(other.resolve("slow-2.group.yaml")).exists());
    }

    @Test
    @Tag("long")
    void aFoldedGroupShowsWhatEntersItAndWhatItsCardsReject() throws Exception {
        startWithUse(SLOW.replace("delay > ${limit}", "1 / (long) (delay - ${limit}) < 5"));
        List<String> flights = Files.readAllLines(User.FLIGHTS).subList(0, 1_001);
        Files.write(folder.resolve("flights.csv"), flights);
        long rejected = flights.stream()
                .filter(line -> line.split(",", -1)[1].equals("15"))
                .count();
        user.press("Run");
        user.sees(".status", "Finished");
        user.seesOnCard("late", "1,000 in", rejected + " rejected");
        user.sees(".wire-label .count", "1,000");
        user.doubleClick(user.middleOf("late"));
        user.seesOnCard("late.late", "1,000 executed");
    }
}
