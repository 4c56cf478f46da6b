package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.declaration.Value;
import dev.isobar.model.own.Recipe;
import dev.isobar.workflows.Interpreters;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class OwnCodeTest extends WindowTest {
    private CodeArea editor() {
        return (CodeArea) user.find(".pages .java", node -> node instanceof CodeArea);
    }

    private void typeOver(String old, String text) {
        user.click(editor());
        user.shortcut(KeyCode.F);
        user.type("Find in code", old);
        user.sees(".find-bar", "1 of 1");
        user.robot.push(KeyCode.ESCAPE).write(text, 0);
    }

    private Path newBoltAfterLate(String language, String file) throws Exception {
        startSample();
        user.select("late");
        user.menu("Code", "New Bolt…");
        user.type("Class name", "tidy up");
        user.press("Create");
        user.sees(".dialog-form", "starts with a capital");
        user.type("Class name", "TidyUp");
        @SuppressWarnings("unchecked")
        ComboBox<String> languages = (ComboBox<String>) user.find(".dialog-form .combo-box");
        user.robot.interact(() -> languages.setValue(language));
        user.press("Create");
        Path path = folder.resolve(file);
        user.sees(".pages .tab", path.getFileName().toString());
        return path;
    }

    @Test
    void aNewBoltIsTypedByItsInputAndItsErrorsShowAtTheirLine() throws Exception {
        Path source = newBoltAfterLate("Java", "src/main/java/topology/TidyUp.java");
        user.sees(".project", "TidyUp.java", "TidyUpBase.java", "pom.xml");
        user.sees(".palette", "This project", "TidyUp");
        user.sees(".java .keyword", "extends");

        typeOver("input.delay()", "input.dealy()");
        user.sees(".code-fault", "Line 14: cannot find symbol", "dealy");
        user.sees(".java .faulty", "dealy");
        assertThat(source).content().doesNotContain("dealy");

        user.shortcut(KeyCode.S);
        user.sees(".problems", "TidyUp.java:14: cannot find symbol");
        user.shortcut(KeyCode.W);
        user.click(user.find(".problems .list-cell", "TidyUp.java:14"));
        CodeArea reopened = editor();
        user.eventually(() ->
                assertThat(reopened.getText(reopened.getCurrentParagraph())).contains("dealy"));
    }

    @Test
    void aNewStatefulBoltIsAKeyedStepThatIsGroupedByItsKey() throws Exception {
        startSample();
        user.select("late");
        user.menu("Code", "New Stateful Bolt…");
        user.type("Class name", "Streaks");
        user.type("Key", "origin");
        user.press("Create");

        user.sees(".pages .tab", "Streaks.java");
        user.sees(".problems", "No problems");
        assertThat(folder.resolve("src/main/java/topology/StreaksBase.java"))
                .content()
                .contains("implements KeyedStep", "return List.of(\"origin\");");
        assertThat(folder.resolve("lib/isobar-api.jar")).exists();
    }

    @Test
    void unsavedCodeIsAskedAboutWhenItsDrawingCloses() throws Exception {
        Interpreters.need("python3");
        Path script = newBoltAfterLate("Python", "multilang/resources/tidy_up.py");
        typeOver("self.emit(", "if True:");
        user.robot.push(KeyCode.ENTER).write("self.emit(", 0);
        user.sees(".pages .tab", "tidy_up.py •");

        user.click(user.find(".pages .tab", "delays"));
        user.enter("Fields", "date: string");
        user.shortcut(KeyCode.S);
        user.eventually(() ->
                assertThat(script.resolveSibling("tidy_up_base.py")).content().contains("def emit(self, date: str)"));
        user.shortcut(KeyCode.W);
        user.sees(".dialog-pane", "Save the changes to tidy_up.py?");
        user.click(user.find(
                ".dialog-pane .button", node -> ((Button) node).getText().equals("Save")));

        user.eventually(
                () -> assertThat(script).content().contains("        if True:\n            self.emit(input.date"));
    }

    @Test
    void aDoubleClickOffersASkeletonAndThenOpensIt() throws Exception {
        startSample(yaml -> yaml.replace("type: filter", "type: java-bolt")
                .replace("condition: delay > 15", "{class: x.Late, streams: [{fields: 'origin: string'}]}"));
        user.sees(".problems", "There is no class x.Late");

        user.doubleClick(user.middleOf("late"));
        user.press("Write Skeleton");

        user.sees(".pages .tab", "Late.java");
        user.sees(".problems", "No problems");
        assertThat(folder.resolve("src/main/java/x/Late.java")).content().contains("emit(input.origin());");
    }

    @Test
    void aLibrarysBoltComesWithItsArgumentsAndPorts() throws Exception {
        Path source = Files.writeString(temporary.resolve("Router.java"), """
                package acme;
                import org.apache.storm.topology.*;
                import org.apache.storm.tuple.*;
                public class Router extends org.apache.storm.topology.base.BaseBasicBolt {
                    public Router(String table) {}
                    public void setBatchSize(int size) {}
                    public void execute(Tuple input, BasicOutputCollector out) {}
                    public void declareOutputFields(OutputFieldsDeclarer out) {
                        out.declareStream("near", new Fields("to"));
                        out.declareStream("far", new Fields("to"));
                    }
                }""");
        String classes = temporary.resolve("classes").toString();
        Path jar = temporary.resolve("routing.jar");
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-g", "-proc:none", "-d", classes, source.toString());
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes, ".");
        startSample();
        user.select("late");

        user.menu("Code", "Add Library…");
        user.enter("Maven coordinates", "routing");
        user.sees(".dialog-form", "group:artifact:version");
        user.chooses.add(jar);
        user.press("Choose a Jar…");
        user.doubleClick(user.paletteEntry("Router"));

        Node card = user.card("router");
        user.eventually(() -> assertThat(user.shown(".text-field").map(field -> ((TextField) field).getText()))
                .contains("near", "far", "table"));
        user.eventually(() -> assertThat(user.shown(".component")
                        .filter(shown ->
                                shown.getLayoutX() == card.getLayoutX() && shown.getLayoutY() == card.getLayoutY())
                        .flatMap(shown -> shown.lookupAll(".port.output").stream()))
                .hasSize(2));
        user.sees(".problems", "router: \"Value\" is not set in row 1 of");
        user.enter("Value", "routes");
        user.sees(".problems", "No problems");
        user.click(user.find(".menu-button", "Setters of the Class"));
        user.click(user.find(".menu-item", "setBatchSize(int size)"));
        assertThat(save(folder.resolve("delays.topology.yaml"))
                        .component("router")
                        .orElseThrow()
                        .value(Recipe.SETTERS))
                .isEqualTo(new Value.Rows(List.of(Map.of("name", "batchSize"))));
    }
}
