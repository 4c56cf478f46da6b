package dev.isobar.app.design.code;

import dev.isobar.compiler.assist.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** The edits of whole lines, in any language: indents and comments. */
record LineEditing(CodeArea area, SyntaxHighlighter syntax) {
    private static final Pattern LINE = Pattern.compile("(?md)^([ \\t]*+)(.+)$");

    /** An area that wraps is a field of a form, where Enter and Tab are the form's. */
    void press(KeyEvent key) {
        if (key.isShortcutDown() || key.isControlDown() || key.isAltDown()) {
            return;
        }
        if (key.getCode() == KeyCode.ENTER && (key.isShiftDown() || !area.isWrapText())) {
            key.consume();
            String line = beforeCaret();
            String indent =
                    line.substring(0, line.length() - line.stripLeading().length());
            area.replaceSelection("\n" + indent + (line.matches(".*[{:]\\s*") ? syntax.indent() : ""));
            area.requestFollowCaret();
        } else if (key.getCode() == KeyCode.TAB && !area.isWrapText()) {
            key.consume();
            tab(key.isShiftDown());
        }
    }

    /** A closing brace steps back. */
    void type(String character) {
        if (character.equals("}")
                && beforeCaret().isBlank()
                && beforeCaret().endsWith(syntax.indent())
                && area.getSelectedText().isEmpty()) {
            area.deleteText(area.getCaretPosition() - syntax.indent().length(), area.getCaretPosition());
        }
    }

    boolean canComment() {
        return !syntax.commentStart().isEmpty();
    }

    /** Comments the selected lines out, or back in if they all are comments. */
    void comment() {
        String start = syntax.commentStart();
        String end = syntax.commentEnd();
        List<MatchResult> lines = selectedLines();
        Pattern comment = Pattern.compile(
                "(?s)" + Pattern.quote(start) + " ?(.*?)" + (end.isEmpty() ? "" : " ?" + Pattern.quote(end) + "\\s*"));
        boolean areComments =
                lines.stream().allMatch(line -> comment.matcher(line.group(2)).matches());
        int margin =
                lines.stream().mapToInt(line -> line.group(1).length()).min().orElse(0);
        List<TextEdit> edits = new ArrayList<>();
        for (MatchResult line : lines) {
            Matcher marked = comment.matcher(line.group(2));
            if (areComments && marked.matches()) {
                edits.add(new TextEdit(line.start(2), line.start(2) + marked.start(1), ""));
                edits.add(new TextEdit(line.start(2) + marked.end(1), line.end(), ""));
            } else {
                edits.add(TextEdit.insert(line.start() + margin, start + " "));
                edits.add(TextEdit.insert(line.end(), end.isEmpty() ? "" : " " + end));
            }
        }
        UndoStep.apply(area, edits);
    }

    private void tab(boolean back) {
        String level = syntax.indent();
        if (!back && !area.getSelectedText().contains("\n")) {
            area.replaceSelection(level);
            return;
        }
        UndoStep.apply(
                area,
                selectedLines().stream()
                        .map(line -> back
                                ? new TextEdit(
                                        line.start(),
                                        line.start()
                                                + (line.group(1).startsWith("\t")
                                                        ? 1
                                                        : Math.min(
                                                                level.length(),
                                                                line.group(1).length())),
                                        "")
                                : TextEdit.insert(line.start(), level))
                        .toList());
    }

    /** Those that are not blank, each with its indent and the rest as groups. */
    private List<MatchResult> selectedLines() {
        String text = area.getText();
        int start = text.lastIndexOf('\n', area.getSelection().getStart() - 1) + 1;
        int end =
                (text + "\n").indexOf('\n', Math.max(start, area.getSelection().getEnd() - 1));
        return LINE.matcher(text).region(start, end).results().toList();
    }

    private String beforeCaret() {
        return area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
    }
}
