package dev.isobar.app.design.code;

import dev.isobar.compiler.assist.TextEdit;
import java.util.List;
import org.fxmisc.richtext.CodeArea;

/** Makes several edits of a text as one step of its undo history. */
final class UndoStep {
    private UndoStep() {}

    /** The selection stays with its text. */
    static void apply(CodeArea area, List<TextEdit> edits) {
        if (edits.isEmpty()) {
            return;
        }
        int anchor = TextEdit.follow(edits, area.getAnchor());
        int caret = TextEdit.follow(edits, area.getCaretPosition());
        int start = edits.get(0).start();
        int end = edits.get(edits.size() - 1).end();
        int top = area.getVisibleParagraphs().isEmpty() ? 0 : area.firstVisibleParToAllParIndex();
        String changed = TextEdit.apply(edits, area.getText(0, end)).substring(start);
        area.getUndoManager().preventMerge();
        area.replaceText(start, end, changed);
        area.getUndoManager().preventMerge();
        area.selectRange(anchor, caret);
        if (changed.contains("\n")) {
            // The view loses its place when the lines in it are replaced.
            area.showParagraphAtTop(Math.min(top, area.getCurrentParagraph()));
        }
        area.requestFollowCaret();
    }
}
