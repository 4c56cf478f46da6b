package dev.isobar.app.design.code;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.picker.FloatingNote;
import dev.isobar.compiler.assist.CallSignature;
import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.javac.TextRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.event.MouseOverTextEvent;

/** The note above an editor's text: what the name under the pointer is, a call's signatures, or a command's remark. */
final class CodeHints {
    private static final int HOVER_MILLIS = 450;
    private static final int MOST_SIGNATURES = 6;

    private final CodeArea area;
    private final CodeAssistant assistant;
    private final ErrorMarks marks;
    private final Questions questions;
    private final FloatingNote note = new FloatingNote();

    /** Whether the caret is in a call, whose signatures then follow it. */
    private boolean inCall;

    CodeHints(CodeArea area, CodeAssistant assistant, ErrorMarks marks, Questions questions) {
        this.area = area;
        this.assistant = assistant;
        this.marks = marks;
        this.questions = questions;
        area.setMouseOverTextDelay(java.time.Duration.ofMillis(HOVER_MILLIS));
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN, hover -> {
            if (!inCall) {
                describe(hover.getCharacterIndex());
            }
        });
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, left -> {
            if (!inCall) {
                hide();
            }
        });
    }

    void say(String remark) {
        hide();
        show(List.of(Nodes.paragraph(remark)), caretInScene());
    }

    /** Of the call that the caret is in, or else of the name at the caret. */
    void showSignature() {
        inCall = true;
        askForSignatures(() -> describe(area.getCaretPosition()));
    }

    void hide() {
        inCall = false;
        questions.cancel();
        note.hide();
    }

    void press(KeyEvent key) {
        KeyCode code = key.getCode();
        if (code == KeyCode.ESCAPE && note.isShown()) {
            key.consume();
        }
        if (inCall && (code.isNavigationKey() || code == KeyCode.BACK_SPACE || code == KeyCode.DELETE)) {
            followSoon();
        } else if (code == KeyCode.ESCAPE || code == KeyCode.ENTER || (!inCall && !code.isModifierKey())) {
            hide();
        }
    }

    void type(String character) {
        inCall |= character.equals("(") || character.equals(",");
        followSoon();
    }

    /** Deferred, so that the area has handled the key first. */
    private void followSoon() {
        Platform.runLater(() -> {
            if (inCall) {
                askForSignatures(() -> {});
            }
        });
    }

    private void askForSignatures(Runnable otherwise) {
        int caret = area.getCaretPosition();
        questions.ask(
                source -> assistant.signatures(source, caret),
                signatures -> {
                    if (signatures.isEmpty()) {
                        hide();
                        otherwise.run();
                    } else {
                        List<Node> lines = new ArrayList<>();
                        signatures.stream()
                                .limit(MOST_SIGNATURES)
                                .map(CodeHints::line)
                                .forEach(lines::add);
                        if (signatures.size() > MOST_SIGNATURES) {
                            lines.add(Nodes.label("And " + (signatures.size() - MOST_SIGNATURES) + " more", "help"));
                        }
                        show(lines, caretInScene());
                    }
                },
                failure -> hide());
    }

    private static Node line(CallSignature signature) {
        String label = signature.label();
        TextRange argument = signature.argument();
        return Nodes.styled(
                new TextFlow(
                        new Text(label.substring(0, argument.start())),
                        Nodes.styled(new Text(argument.in(label)), "argument"),
                        new Text(label.substring(argument.end()))),
                "signature");
    }

    private void describe(int offset) {
        questions.ask(
                source -> assistant.describe(source, offset),
                found -> describe(offset, found),
                failure -> describe(offset, Optional.empty()));
    }

    private void describe(int offset, Optional<String> description) {
        List<Node> lines = new ArrayList<>();
        marks.errors().getValue().stream()
                .filter(error -> error.range().contains(offset))
                .forEach(error -> lines.add(Nodes.paragraph(error.message(), "fault")));
        description.map(text -> text.split("\n", 2)).ifPresent(parts -> {
            lines.add(Nodes.paragraph(parts[0], "code"));
            Stream.of(parts).skip(1).forEach(comment -> lines.add(Nodes.paragraph(comment, "help")));
        });
        if (!lines.isEmpty()) {
            show(
                    lines,
                    offset < area.getLength()
                                    && !area.getText(offset, offset + 1).equals("\n")
                            ? inScene(area.getCharacterBoundsOnScreen(offset, offset + 1))
                            : caretInScene());
        }
    }

    private void show(List<Node> lines, Bounds anchor) {
        if (area.getScene() != null) {
            note.show(lines, area.getScene(), anchor);
        }
    }

    Bounds caretInScene() {
        area.layout();
        return inScene(area.getCaretBounds());
    }

    /** What is scrolled out of view has no place, so the area's corner stands for it. */
    private Bounds inScene(Optional<Bounds> onScreen) {
        return area.localToScene(onScreen.map(area::screenToLocal).orElse(new BoundingBox(0, 0, 0, 0)));
    }
}
