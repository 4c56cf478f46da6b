package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class InspectorTest extends WindowTest {
    @Test
    void typedTextIsKeptWhenTheUserSelectsAnotherCardOrSaves() throws Exception {
        Path file = startSample();

        user.select("late");
        user.type("Keep when", "delay > 60");
        user.select("count");
        user.type("Name", "by origin");
        Topology saved = save(file);

        assertThat(saved.component("late").orElseThrow().value(FilterType.CONDITION))
                .isEqualTo(new Value.Text("delay > 60"));
        assertThat(saved.wires()).extracting(Wire::to).contains("by origin");
        user.seesSelected("by origin");
    }

    @Test
    void aRenameKeepsTheCursorInTheFormAndRefusedTextSaysWhy() throws Exception {
        startSample();
        user.select("late");

        user.enter("Name", "count");
        user.sees(".inspector", "Another component is named count");
        user.type("Name", "slow");
        user.robot.push(KeyCode.TAB);
        assertThat(user.expression("Keep when").isFocused()).isTrue();
        user.enter("Executors", "0");

        user.seesCards("flights", "slow", "count", "output");
        user.sees(".inspector", "Enter a whole number from 1 to 1,000");
        user.enter("Executors", "2");
        user.seesOnCard("slow", "×2");
    }

    @Test
    void aCompileErrorShowsAtItsPropertyAndTheProblemsPaneLeadsThere() throws Exception {
        startSample(yaml -> yaml.replace("delay > 15", "dleay > 15"));

        user.click(user.find(".problems .list-cell", "dleay"));

        user.seesSelected("late");
        user.sees("#property-condition .fault", "dleay");
        user.seesOnCard("late", "!");
        assertThat(user.expression("Keep when").isFocused()).isTrue();
        user.enter("Keep when", "delay > 15");
        user.sees(".problems", "No problems");
        user.seesNo(".marker");
    }

    @Test
    void aGroupingThatSplitsAKeyIsMarkedOnItsWireAndStopsARun() throws Exception {
        startSample();
        user.click(user.find(".grouping", "fields: origin"));

        user.click(user.find(".radio-button", "shuffle"));
        user.sees(".inspector .fault", "would send one key to several of its 3 tasks");
        user.sees(".wire-label .marker", "!");
        user.shortcut(KeyCode.DIGIT3);
        user.press("Run");

        user.sees(".problems", "would send one key");
        assertThat(workflows.sandbox().running()).isEmpty();
        user.click(user.find(".radio-button", "fields"));
        user.sees(".problems", "No problems");
        user.click(user.find(".check-box", "destination"));
        user.sees(".wire-label", "fields: origin, destination");
    }

    @Test
    void browsingStoresAPathInsideTheProjectAsRelativeAndProposesFields() throws Exception {
        Path file = startSample();
        Path data = Files.createDirectory(folder.resolve("data"));
        user.chooses.add(Files.writeString(data.resolve("towns.csv"), "town,people\nOslo,709000\n"));

        user.place("file-source", 200, 80);
        user.press("Browse…");
        user.seesOnCard("file-source", "towns.csv", "town, people");
        user.enter("Field name", "2nd");
        user.sees(".list-row .fault", "no digit first");
        user.enter("Field name", "city");
        user.press("Propose from File");
        user.seesOnCard("file-source", "town, people");

        Component source = save(file).component("file-source").orElseThrow();
        assertThat(source.value(FileSourceType.PATH)).isEqualTo(new Value.Text("data/towns.csv"));
        assertThat(source.value(FileSourceType.FIELDS))
                .isEqualTo(new Value.Fields(Schema.of(Field.of("town", Type.STRING), Field.of("people", Type.LONG))));
    }

    @Test
    void aNewRowOfATableHasTheCursorInItsFirstCell() throws Exception {
        startSample();
        user.select("flights");
        user.doubleClick(user.paletteEntry("select"));

        user.press("Add");

        user.eventually(() -> assertThat(user.shown(".table-entry .combo-box")).anyMatch(Node::isFocused));
    }

    @Test
    @Tag("long")
    void aFormulaOfAnotherTypeOffersThatType() throws Exception {
        startSample();
        user.select("flights");
        user.doubleClick(user.paletteEntry("compute"));
        user.press("Add");
        user.enter("Expression", "delay * 2");

        user.click(user.find(".inspector .button", "Give field1 the type double"));

        user.sees(".problems", "No problems");
    }

    @Test
    void aFolderWithNoTopologyOpensAsANewDrawingThatReadsItsFiles() throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("a.csv"), "code,runways\nSFO,4\n");
        user = new User(workflows, folder, Optional.of(data));
        user.sees(".placeholder-note", "Start with a spout");

        user.doubleClick(user.paletteEntry("file-source"));
        user.enter("File", "a.csv");

        user.seesOnCard("file-source", "code, runways");
    }

    @Test
    void aFormulaIsCheckedAtItsRow() throws Exception {
        startSample();
        user.select("flights");
        user.doubleClick(user.paletteEntry("compute"));

        user.press("Add");
        user.find(
                ".list-row .text-field", field -> field.isFocused() && "Field name".equals(field.getAccessibleText()));
        user.enter("Expression", "orign");
        user.sees(".list-row .fault", "orign");
        user.enter("Expression", "origin");
        user.sees(".problems", "No problems");
        user.press("Remove Field");

        user.sees("#property-fields", "\"Fields\" is not set");
    }

    @Test
    void withNothingSelectedItEditsParametersAndSettings() throws Exception {
        Path file = startSample();

        user.enter("Parameter value", "other.csv");
        user.seesOnCard("flights", "other.csv", "!");
        user.type("Workers", "2");
        Topology saved = save(file);

        assertThat(saved.parameters()).containsEntry("input", "other.csv");
        assertThat(saved.settings().get(Settings.Setting.WORKERS)).isEqualTo(2);
    }

    @Test
    void fusionAndTheProbeAreTickBoxesThatWriteOnlyWhatIsOff() throws Exception {
        Path file = startSample();

        user.press("Tuning");
        user.click(tickBox("Fuse stateless steps"));
        user.click(tickBox("Report each second"));
        user.click(tickBox("Fuse stateless steps"));

        assertThat(save(file).settings().values())
                .containsEntry(Settings.PROBE, new ConfigValue.Flag(false))
                .doesNotContainKey(Settings.FUSION);
    }

    @Test
    void spaceTicksABoxAndDoesNotScroll() throws Exception {
        Path file = startSample();
        user.press("Tuning");
        Node box = tickBox("Fuse stateless steps");
        user.click(box);
        double before = box.localToScene(0, 0).getY();

        user.robot.push(KeyCode.SPACE);

        assertThat(save(file).settings().values()).doesNotContainKey(Settings.FUSION);
        assertThat(box.localToScene(0, 0).getY()).isEqualTo(before);
    }

    private Node tickBox(String text) {
        return user.find(".check-box", box -> ((CheckBox) box).getText().equals(text));
    }

    @Test
    void everyTypeHasAFormWithEachPropertyOrItsFold() throws Exception {
        startEmpty();
        for (ComponentType type : Catalog.BUILT_IN.types()) {
            user.doubleClick(user.paletteEntry(type.about().id()));
            user.sees(
                    ".inspector",
                    Stream.concat(
                                    Stream.of(type.about().name()),
                                    type.properties().stream()
                                            .filter(Component.of("any", type).written()::applies)
                                            .map(property ->
                                                    property.fold().isEmpty() ? property.label() : property.fold()))
                            .toArray(String[]::new));
        }
    }

    @Test
    void aNestedTypeIsBuiltRowByRow() throws Exception {
        Path file = startSample();
        user.select("flights");
        user.doubleClick(user.paletteEntry("compute"));
        user.press("Add");

        choose("Field type", "record");
        choose("Member type", "decimal");
        user.enter("Member name", "class");
        user.sees(".type-parts .fault", "no Java keyword");
        user.enter("Member name", "price");
        choose("Field type", "list");
        user.press("Add Member");

        Value.Formulas formulas =
                (Value.Formulas) save(file).component("compute").orElseThrow().value(ComputeType.FORMULAS);
        assertThat(formulas.formulas().get(0).field().type())
                .hasToString("list<record<price: decimal, field1: string>>");
    }

    private void choose(String name, String choice) {
        ComboBox<?> box = (ComboBox<?>) user.find(".combo-box", node -> name.equals(node.getAccessibleText()));
        user.robot.interact(() -> box.getSelectionModel().select(box.getItems().indexOf(choice)));
    }
}
