package dev.isobar.app.design.code;

import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Makes Enter keep the indent, Tab and Shift+Tab move lines, and a closing brace step back. */
record Indenter(CodeArea area, String level) {
    void install() {
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (area.isEditable() && !key.isShortcutDown() && !key.isControlDown() && !key.isAltDown()) {
                if (key.getCode() == KeyCode.ENTER) {
                    breakLine();
                    key.consume();
                } else if (key.getCode() == KeyCode.TAB) {
                    tab(key.isShiftDown());
                    key.consume();
                }
            }
        });
        area.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (area.isEditable()
                    && key.getCharacter().equals("}")
                    && beforeCaret().isBlank()
                    && beforeCaret().endsWith(level)
                    && area.getSelectedText().isEmpty()) {
                area.deleteText(area.getCaretPosition() - level.length(), area.getCaretPosition());
            }
        });
    }

    private String beforeCaret() {
        return area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
    }

    private void breakLine() {
        String line = beforeCaret();
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        area.replaceSelection("\n" + indent + (line.matches(".*[{:]\\s*") ? level : ""));
        area.requestFollowCaret();
    }

    private void tab(boolean back) {
        if (!back && !area.getSelectedText().contains("\n")) {
            area.replaceSelection(level);
            return;
        }
        int start = area.getText().lastIndexOf('\n', area.getSelection().getStart() - 1) + 1;
        int lineEnd =
                area.getText().indexOf('\n', Math.max(start, area.getSelection().getEnd() - 1));
        int end = lineEnd < 0 ? area.getLength() : lineEnd;
        String lines = area.getText(start, end);
        String moved = back
                ? lines.replaceAll("(?m)^( {1," + level.length() + "}|\t)", "")
                : lines.replaceAll("(?m)^(?=.)", level);
        area.replaceText(start, end, moved);
        area.selectRange(start, start + moved.length());
    }
}
