package dev.isobar.app.design.code;

import dev.isobar.app.kit.TypeLabels;
import dev.isobar.app.kit.picker.FloatingList;
import dev.isobar.app.kit.picker.PickerItem;
import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.assist.Completion;
import dev.isobar.compiler.assist.JavaTokens;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** The list below an editor's caret. It opens as the user types a name or a dot; Enter or Tab chooses an item. */
final class CompletionList {
    private static final double WIDTH = 460;

    private final CodeArea area;
    private final CodeAssistant assistant;
    private final Questions questions;
    private final CodeHints hints;
    private final FloatingList list = new FloatingList(WIDTH);
    private List<Completion> found = List.of();
    private List<Completion> shown = List.of();

    /** The text before the word that {@link #found} is for. */
    private String before = "";

    private boolean asked;

    CompletionList(CodeArea area, CodeAssistant assistant, Questions questions, CodeHints hints) {
        this.area = area;
        this.assistant = assistant;
        this.questions = questions;
        this.hints = hints;
    }

    /** {@code byKey} is true if the user has asked for the list, and is then told if there is none. */
    void ask(boolean byKey) {
        asked |= byKey;
        int caret = area.getCaretPosition();
        show();
        questions.ask(
                source -> assistant.completions(source, caret),
                answer -> {
                    if (caret == area.getCaretPosition()) {
                        found = answer;
                        before = beforeWord();
                        show();
                        if (byKey && answer.isEmpty()) {
                            hints.say("Nothing fits here.");
                        }
                    }
                },
                byKey ? hints::say : failure -> hide());
    }

    void hide() {
        questions.cancel();
        found = List.of();
        asked = false;
        list.hide();
    }

    void press(KeyEvent key) {
        KeyCode code = key.getCode();
        boolean wasShown = list.isShown();
        // Keys can come faster than the list follows them.
        show();
        if (list.isShown() && !key.isShiftDown() && !key.isShortcutDown()) {
            list.press(key);
        }
        if (key.isConsumed()) {
            return;
        }
        if (code == KeyCode.BACK_SPACE && wasShown) {
            askSoon();
        } else if (code == KeyCode.ESCAPE
                || code == KeyCode.ENTER
                || code == KeyCode.TAB
                || code == KeyCode.DELETE
                || code.isNavigationKey()
                || (key.isShortcutDown() && !code.isModifierKey())) {
            hide();
            if (code == KeyCode.ESCAPE && wasShown) {
                key.consume();
            }
        }
    }

    void type(String character) {
        if (character.matches("[\\p{javaJavaIdentifierPart}.:{&&\\P{Cc}]+")) {
            askSoon();
        } else if (character.matches("\\P{Cc}+")) {
            hide();
        }
    }

    /** Deferred, so that the area has handled the key first. */
    private void askSoon() {
        Platform.runLater(() -> {
            String start = beforeWord();
            if (start.length() < area.getCaretPosition()
                    || Stream.of(".", "::", "${").anyMatch(start::endsWith)) {
                ask(false);
            } else {
                hide();
            }
        });
    }

    private String beforeWord() {
        return area.getText(0, JavaTokens.startOfWord(area.getText(), area.getCaretPosition()));
    }

    /** Narrows the last answer to what has been typed since. A whole word closes the list, so that Enter is Enter. */
    private void show() {
        List<Completion> fitting = List.of();
        if (!found.isEmpty() && area.getScene() != null && before.equals(beforeWord())) {
            String typed = area.getText(before.length(), area.getCaretPosition());
            boolean isWhole = found.stream()
                    .anyMatch(
                            one -> one.insert().equals(typed) && one.imported().isEmpty());
            fitting = isWhole && !asked
                    ? List.of()
                    : found.stream()
                            .filter(one -> Completion.matches(one.name(), typed))
                            .toList();
        }
        if (fitting.isEmpty()) {
            list.hide();
        } else if (!list.isShown() || !fitting.equals(shown)) {
            list.show(fitting.stream().map(this::item).toList(), area.getScene(), hints.caretInScene());
        }
        shown = fitting;
    }

    private PickerItem item(Completion completion) {
        return new PickerItem(completion.label(), "", TypeLabels.brief(completion.detail()), () -> {
            hide();
            UndoStep.apply(area, completion.edits(area.getText(), area.getCaretPosition()));
            if (completion.insert().endsWith("(")) {
                hints.type("(");
            }
        });
    }
}
