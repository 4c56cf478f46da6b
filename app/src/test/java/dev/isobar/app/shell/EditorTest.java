package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.declaration.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EditorTest extends WindowTest {
    private void holds(CodeArea editor, String... pieces) {
        user.eventually(() -> assertThat(editor.getText()).contains(pieces));
    }

    @Test
    void anExpressionIsCompletedMarkedFormattedAndFollowedToItsField() throws Exception {
        Path file = startSample();
        user.select("late");
        CodeArea editor = user.expression("Keep when");
        double oneLine = User.ask(editor::getHeight);

        user.type("Keep when", "ori");
        user.sees(".suggestions", "origin", "string");
        user.robot.push(KeyCode.ENTER).write(".sta", 0);
        user.sees(".suggestions", "startsWith(String");
        user.robot.push(KeyCode.TAB);
        user.sees(".floating-note", "boolean startsWith(");
        user.robot.write("\"S\")&&destination.isBlank()&&dleay>15", 0);
        user.sees(".expression .error-mark", "dleay");
        user.sees("#property-condition .fault", "cannot find symbol");
        user.seesOnCard("late", "delay > 15");

        user.shortcut(KeyCode.H);
        user.type("Find in code", "dleay");
        user.enter("Replace with", "delay");
        user.robot.push(KeyCode.ESCAPE);
        user.seesNo(".error-mark");
        user.menu("Code", "Format");
        String formatted = "origin.startsWith(\"S\")\n  && destination.isBlank()\n  && delay > 15";
        holds(editor, formatted);
        user.eventually(() -> assertThat(editor.getHeight()).isGreaterThan(oneLine + 25));
        user.shortcut(KeyCode.Z);
        holds(editor, "&&delay>15");
        user.shortcut(KeyCode.SHIFT, KeyCode.F);
        holds(editor, formatted);
        user.robot.push(KeyCode.ENTER);
        assertThat(save(file).component("late").orElseThrow().value(FilterType.CONDITION))
                .isEqualTo(new Value.Text(formatted));
        user.robot.push(KeyCode.TAB);
        user.eventually(() -> assertThat(editor.isFocused()).isFalse());
        assertThat(editor.getText()).isEqualTo(formatted);

        user.click(user.find(".expression .text", "origin"));
        user.robot.push(KeyCode.F12);
        user.seesSelected("flights");
    }

    @Test
    void aFileThatAppearsOnDiskIsEditedWithImportsCommentsAndDefinitions() throws Exception {
        startSample();
        Path sources = Files.createDirectories(folder.resolve("src/main/java/x"));
        Files.writeString(
                sources.resolve("Rules.java"),
                "package x;\n\nclass Rules {\n    /** In minutes. */\n    static int limit;\n}\n");
        Path file = Files.writeString(
                sources.resolve("Late.java"),
                "package x;\r\n\r\nclass Late {\r\n    int most = Rules.limit;\r\n    Duration wait;\r\n}\r\n");
        user.press("Late.java");
        CodeArea editor = (CodeArea) user.find(".source-editor");

        user.sees(".source-editor .error-mark", "Duration");
        user.moveTo(user.robot.point(user.find(".source-editor .text", "limit")).query());
        user.sees(".floating-note", "int limit", "In minutes.");
        user.shortcut(KeyCode.SHIFT, KeyCode.O);
        holds(editor, "import java.time.Duration;");

        user.click(user.find(".source-editor .text", "wait"));
        user.robot.push(KeyCode.END).push(KeyCode.ENTER).write("ArrayDe", 0);
        user.sees(".suggestions", "ArrayDeque", "java.util");
        user.robot.push(KeyCode.ENTER);
        holds(editor, "import java.util.ArrayDeque;", "    ArrayDeque\n");
        user.menu("Edit", "Undo");
        user.eventually(
                () -> assertThat(editor.getText()).contains("    ArrayDe\n").doesNotContain("ArrayDeque"));
        user.shortcut(KeyCode.SLASH);
        holds(editor, "    // ArrayDe\n");
        user.shortcut(KeyCode.S);
        user.eventually(() -> assertThat(file).content().contains("Duration;\r\n", "    // ArrayDe\r\n"));

        user.click(user.find(".source-editor .text", "limit"));
        user.robot.push(KeyCode.F12);
        user.sees(".pages .tab", "Rules.java");
    }

    @Test
    @Tag("long")
    void expressionsAreCompletedAndFollowedThroughAUseAndInItsSavedGroup() throws Exception {
        Files.writeString(folder.resolve("slow.group.yaml"), """
                isobar: 1
                parameters: {limit: 15}
                components:
                  input: {type: group-input, properties: {fields: [{name: delay, type: long}]}}
                  over: {type: compute, inputs: [{from: input}], properties: {fields: [{name: excess, type: long, expression: "delay - ${limit}"}]}}
                  some: {type: filter, inputs: [{from: over}], properties: {condition: delay > 0}}
                  output: {type: group-output, inputs: [{from: some}]}
                """);
        Path file = Files.writeString(folder.resolve("a.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: generator, properties: {fields: [{name: delay, values: 1..60}]}}
                  eu: {saved-group: slow, inputs: [{from: in}]}
                  late: {type: filter, inputs: [{from: eu}], properties: {condition: excess > 0}}
                """);
        user = new User(workflows, folder, Optional.of(file));
        user.select("late");
        user.click(user.find(".expression .text", "excess"));
        user.robot.push(KeyCode.HOME).push(KeyCode.F12);
        user.seesSelected("eu.over");

        user.press("Edit Saved Group");
        user.select("some");
        CodeArea editor = user.expression("Keep when");
        user.type("Keep when", "exc");
        user.sees(".suggestions", "excess");
        user.robot.push(KeyCode.ENTER).write(" < delay + ${li", 0);
        user.sees(".suggestions", "limit", "parameter");
        user.robot.push(KeyCode.ENTER).push(KeyCode.ENTER);
        holds(editor, "excess < delay + ${limit}");
        user.sees(".problems", "No problems");
        user.click(user.find(".expression .text", "delay"));
        user.robot.push(KeyCode.HOME);
        for (int i = 0; i < "excess < d".length(); i++) {
            user.robot.push(KeyCode.RIGHT);
        }
        user.robot.push(KeyCode.F12);
        user.seesSelected("input");
    }
}
