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
    private final TextField query = new TextField();
    private final Label matchCount = Nodes.whole("", "help");

    FindBar(CodeArea area) {
        this.area = area;
        getStyleClass().add("find-bar");
        query.setPromptText("Find");
        query.setAccessibleText("Find in code");
        query.textProperty().subscribe(() -> go(0));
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
                        query,
                        Action.iconButton("Previous Match", "fth-chevron-up", () -> go(-1)),
                        Action.iconButton("Next Match", "fth-chevron-down", () -> go(1)),
                        Nodes.growing(matchCount),
                        Action.iconButton("Close Find", "fth-x", this::close));
        Nodes.show(this, false);
    }

    void open() {
        String selected = area.getSelectedText();
        Nodes.show(this, true);
        if (!selected.isEmpty() && !selected.contains("\n")) {
            query.setText(selected);
        }
        query.requestFocus();
        query.selectAll();
    }

    private void close() {
        Nodes.show(this, false);
        area.requestFocus();
    }

    /** Moves to the next (1) or previous (-1) match. A step of 0 stays on the selected text if it still matches. */
    private void go(int step) {
        List<MatchResult> matches = query.getText().isEmpty()
                ? List.of()
                : Pattern.compile(query.getText(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .matcher(area.getText())
                        .results()
                        .toList();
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
}
