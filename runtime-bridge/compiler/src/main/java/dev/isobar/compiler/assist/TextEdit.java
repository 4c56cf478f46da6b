package dev.isobar.compiler.assist;

import java.util.List;

/** Replaces a part of a text. The edits of a list are in the order of the text, and do not overlap. */
public record TextEdit(int start, int end, String text) {
    public static TextEdit insert(int at, String text) {
        return new TextEdit(at, at, text);
    }

    public static String apply(List<TextEdit> edits, String original) {
        StringBuilder changed = new StringBuilder();
        int done = 0;
        for (TextEdit edit : edits) {
            changed.append(original, done, edit.start).append(edit.text);
            done = edit.end;
        }
        return changed.append(original, done, original.length()).toString();
    }

    /** Where an offset is after the edits. One that is inside an edit, or at an insertion, comes after the new text. */
    public static int follow(List<TextEdit> edits, int offset) {
        int moved = offset;
        for (TextEdit edit : edits) {
            if (edit.start < offset || edit.end == offset) {
                moved += edit.text.length() - (Math.min(edit.end, offset) - edit.start);
            }
        }
        return moved;
    }
}
