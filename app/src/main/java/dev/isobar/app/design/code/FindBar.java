package dev.isobar.app.design.code;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;

/** Finds text in an editor, whatever its case. Enter goes to the next match, and Esc back to the text. */
final class FindBar extends HBox {
    private final CodeArea area;
    private final TextField wanted = new TextField();
    private final Label tally = Nodes.whole("", "help");

    FindBar(CodeArea area) {
        this.area = area;
        getStyleClass().add("find-bar");
        wanted.setPromptText("Find");
        wanted.setAccessibleText("Find in code");
        wanted.textProperty().subscribe(() -> go(0));
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                go(key.isShiftDown() ? -1 : 1);
                key.consume();
            } else if (key.getCode() == KeyCode.ESCAPE) {
                close();
                key.consume();
            }
        });
        getChildren()
                .addAll(
                        wanted,
                        new Action("Previous Match", () -> go(-1))
                                .icon("fth-chevron-up")
                                .iconButton(),
                        new Action("Next Match", () -> go(1))
                                .icon("fth-chevron-down")
                                .iconButton(),
                        Nodes.growing(tally),
                        new Action("Close Find", this::close).icon("fth-x").iconButton());
        Nodes.show(this, false);
    }

    void open() {
        String selected = area.getSelectedText();
        Nodes.show(this, true);
        if (!selected.isEmpty() && !selected.contains("\n")) {
            wanted.setText(selected);
        }
        wanted.requestFocus();
        wanted.selectAll();
    }

    private void close() {
        Nodes.show(this, false);
        area.requestFocus();
    }

    /** A step of 0 stays on the present match, if it still is one. */
    private void go(int step) {
        List<MatchResult> matches = wanted.getText().isEmpty()
                ? List.of()
                : Pattern.compile(wanted.getText(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .matcher(area.getText())
                        .results()
                        .toList();
        if (matches.isEmpty()) {
            tally.setText(wanted.getText().isEmpty() ? "" : "No matches");
            return;
        }
        int from = step > 0 ? area.getSelection().getEnd() : area.getSelection().getStart();
        long before = matches.stream().filter(match -> match.start() < from).count();
        int index = Math.floorMod(before + Math.min(step, 0), matches.size());
        area.selectRange(matches.get(index).start(), matches.get(index).end());
        area.requestFollowCaret();
        tally.setText((index + 1) + " of " + matches.size());
    }
}
