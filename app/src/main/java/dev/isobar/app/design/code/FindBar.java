package dev.isobar.app.design.code;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.compiler.assist.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;

/** Finds and replaces text in an editor. Enter goes to the next match or replaces it, and Esc goes back to the text. */
final class FindBar extends VBox {
    private final CodeArea area;
    private final TextField query = new TextField();
    private final TextField replacement = new TextField();
    private final ToggleButton matchCase = new ToggleButton("Aa");
    private final Label matchCount = Nodes.whole("", "help");

    FindBar(CodeArea area) {
        this.area = area;
        getStyleClass().add("find-bar");
        Nodes.show(this, false);
    }

    void open(boolean replacing) {
        if (getChildren().isEmpty()) {
            build();
        }
        String selected = area.getSelectedText();
        Nodes.show(this, true);
        Nodes.show(getChildren().get(1), replacing);
        if (!selected.isEmpty() && !selected.contains("\n")) {
            query.setText(selected);
        }
        query.requestFocus();
        query.selectAll();
    }

    /** Only once it is wanted, since a form has a bar for each expression. */
    private void build() {
        query.setPromptText("Find");
        query.setAccessibleText("Find in code");
        query.textProperty().subscribe(() -> go(0));
        replacement.setPromptText("Replace with");
        replacement.setAccessibleText("Replace with");
        matchCase.setAccessibleText("Match Case");
        matchCase.getStyleClass().addAll(Styles.SMALL, Styles.FLAT);
        matchCase.setMinWidth(USE_PREF_SIZE);
        matchCase.selectedProperty().subscribe((before, now) -> go(0));
        Nodes.explain(matchCase, matchCase::getAccessibleText);
        addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        getChildren()
                .addAll(
                        line(
                                query,
                                matchCase,
                                Action.iconButton("Previous Match", "fth-chevron-up", () -> go(-1)),
                                Action.iconButton("Next Match", "fth-chevron-down", () -> go(1)),
                                Action.iconButton("Close Find", "fth-x", this::close),
                                matchCount),
                        line(
                                replacement,
                                new Action("Replace", this::replace).button(Styles.SMALL),
                                new Action("Replace All", this::replaceAll).button(Styles.SMALL)));
    }

    /** It wraps in a narrow form. */
    private static Node line(Node... parts) {
        return Nodes.styled(new FlowPane(parts), "find-line");
    }

    private void press(KeyEvent key) {
        Optional<EditorCommand> command = EditorCommand.of(key);
        if (key.getCode() == KeyCode.ENTER && replacement.equals(key.getTarget())) {
            replace();
        } else if (key.getCode() == KeyCode.ENTER && query.equals(key.getTarget())) {
            go(key.isShiftDown() ? -1 : 1);
        } else if (key.getCode() == KeyCode.ESCAPE) {
            close();
        } else if (command.isPresent()) {
            CodeEditor.of(area).ifPresent(editor -> editor.run(command.get()));
        } else {
            return;
        }
        key.consume();
    }

    private void close() {
        Nodes.show(this, false);
        area.requestFocus();
    }

    private List<MatchResult> matches() {
        int anyCase = matchCase.isSelected() ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
        return query.getText().isEmpty()
                ? List.of()
                : Pattern.compile(query.getText(), Pattern.LITERAL | anyCase)
                        .matcher(area.getText())
                        .results()
                        .toList();
    }

    /** Moves to the next (1) or previous (-1) match. A step of 0 stays on the selected text if it still matches. */
    private void go(int step) {
        List<MatchResult> matches = matches();
        if (matches.isEmpty()) {
            matchCount.setText(query.getText().isEmpty() ? "" : "No matches");
            return;
        }
        int from = step > 0 ? area.getSelection().getEnd() : area.getSelection().getStart();
        long before = matches.stream().filter(match -> match.start() < from).count();
        int index = Math.floorMod(before + Math.min(step, 0), matches.size());
        area.selectRange(matches.get(index).start(), matches.get(index).end());
        area.requestFollowCaret();
        matchCount.setText((index + 1) + " of " + matches.size());
    }

    /** Replaces only a match that is selected, so that the user has seen it. */
    private void replace() {
        IndexRange selected = area.getSelection();
        replace(matches().stream()
                .filter(match -> match.start() == selected.getStart() && match.end() == selected.getEnd())
                .toList());
        go(1);
    }

    private void replaceAll() {
        List<MatchResult> matches = matches();
        replace(matches);
        matchCount.setText(matches.isEmpty() ? "No matches" : "Replaced " + matches.size());
    }

    private void replace(List<MatchResult> matches) {
        UndoStep.apply(
                area,
                matches.stream()
                        .map(match -> new TextEdit(match.start(), match.end(), replacement.getText()))
                        .toList());
    }
}
