package dev.isobar.compiler.assist;

import dev.isobar.compiler.assist.JavaTokens.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The white space between a text's tokens. It is all that formatting can change, so no token or comment can be lost. */
final class Gaps {
    static final int NONE = -1;

    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

    /** The white space before one token. */
    static final class Gap {
        int lineBreaks;
        boolean space;

        /** If the token starts a line, that is indented by {@code indent} more than the line of this token. */
        int anchor = NONE;

        int indent;

        /** A line that is too long breaks at all of its gaps of the lowest rank. */
        int rank = Integer.MAX_VALUE;
    }

    private final String text;
    private final List<Token> tokens;
    private final List<Gap> gaps = new ArrayList<>();
    private final int[] starts;
    private final int[] partners;

    Gaps(String text) {
        this.text = text;
        tokens = JavaTokens.of(text);
        starts = tokens.stream().mapToInt(Token::start).toArray();
        partners = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            String written = text.substring(endBefore(i), starts[i]);
            Gap gap = new Gap();
            gap.lineBreaks =
                    (int) Math.min(2, LINE_END.matcher(written).results().count());
            gap.space = !written.isEmpty();
            gaps.add(gap);
            partners[i] = tokens.get(i).closes() && !open.isEmpty() ? open.pop() : NONE;
            if (tokens.get(i).opens()) {
                open.push(i);
            }
        }
    }

    int size() {
        return tokens.size();
    }

    /** Outside the text, one that changes nothing. */
    Gap before(int token) {
        return token >= 0 && token < size() ? gaps.get(token) : new Gap();
    }

    /** Empty outside the text. */
    String token(int index) {
        return index >= 0 && index < size() ? tokens.get(index).text() : "";
    }

    boolean isComment(int index) {
        return index >= 0 && index < size() && tokens.get(index).isComment();
    }

    /** The token that an offset is in, or else the one before it. */
    int at(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : -found - 2;
    }

    /** The bracket that this one closes. */
    int opener(int closing) {
        return partners[closing];
    }

    /** The nearest token in this direction, 1 or -1, that is no comment. */
    int code(int from, int step) {
        int at = from + step;
        while (isComment(at)) {
            at += step;
        }
        return at;
    }

    /** Lays the text out, and breaks the lines that are longer than {@code columns}. */
    List<TextEdit> edits(int columns, boolean endsLine) {
        if (tokens.isEmpty()) {
            return List.of();
        }
        gaps.get(0).lineBreaks = 0;
        gaps.get(0).space = false;
        int[] indents = indents();
        while (breakLongLines(indents, columns)) {
            indents = indents();
        }
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        List<TextEdit> edits = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            Gap gap = gaps.get(i);
            String indent = " ".repeat(indents[i]);
            edits.add(new TextEdit(
                    endBefore(i),
                    starts[i],
                    gap.lineBreaks > 0 ? lineEnd.repeat(gap.lineBreaks) + indent : gap.space ? " " : ""));
            if (token(i).startsWith("/*") && (i == 0 || gap.lineBreaks > 0)) {
                // The stars down the side of a comment move with it.
                Matcher margin = Pattern.compile("(?<=\n)[ \\t]*+(?=\\*)").matcher(token(i));
                while (margin.find()) {
                    edits.add(new TextEdit(starts[i] + margin.start(), starts[i] + margin.end(), indent + " "));
                }
            }
        }
        edits.add(new TextEdit(endBefore(size()), text.length(), endsLine ? lineEnd : ""));
        edits.removeIf(edit -> edit.text().equals(text.substring(edit.start(), edit.end())));
        return edits;
    }

    /** Of each token's line. */
    private int[] indents() {
        int[] indents = new int[size()];
        for (int i = 1; i < size(); i++) {
            Gap gap = gaps.get(i);
            indents[i] =
                    gap.lineBreaks == 0 ? indents[i - 1] : gap.anchor == NONE ? 0 : indents[gap.anchor] + gap.indent;
        }
        return indents;
    }

    private boolean breakLongLines(int[] indents, int columns) {
        boolean broken = false;
        int first = 0;
        while (first < size()) {
            int next = first;
            int width = indents[first];
            int rank = Integer.MAX_VALUE;
            do {
                String token =
                        isComment(next) ? "" : token(next).lines().findFirst().orElse("");
                width += token.codePointCount(0, token.length())
                        + (next > first && !token.isEmpty() && gaps.get(next).space ? 1 : 0);
                rank = next > first ? Math.min(rank, gaps.get(next).rank) : rank;
                next++;
            } while (next < size() && gaps.get(next).lineBreaks == 0);
            for (int i = first + 1; i < next && width > columns && rank < Integer.MAX_VALUE; i++) {
                if (gaps.get(i).rank == rank) {
                    gaps.get(i).lineBreaks = 1;
                    broken = true;
                }
            }
            first = next;
        }
        return broken;
    }

    private int endBefore(int token) {
        return token == 0 ? 0 : tokens.get(token - 1).end();
    }
}
