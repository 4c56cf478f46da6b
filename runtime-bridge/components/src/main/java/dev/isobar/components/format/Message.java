package dev.isobar.components.format;

import dev.isobar.api.BadValueException;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Cell.Kind;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.cell.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of one message or table row, by title. What is inside a JSON object has a title such as {@code user.name}. */
public final class Message {
    private static final int MAX_DEPTH = 8;

    /** Each member's title repeats the path to it, so a long path above many members could take gigabytes. */
    private static final int MAX_PATH_CHARS = 256;

    private final List<String> titles;
    private final List<Cell> cells;
    private @Nullable Message withMembers;

    public Message(List<String> titles, List<Cell> cells) {
        this.titles = titles;
        this.cells = cells;
    }

    public static Message ofJson(String json) throws BadValueException {
        return JsonCells.members(json);
    }

    public static Message ofTexts(Map<String, ? extends @Nullable String> texts) {
        Message message = new Message(new ArrayList<>(), new ArrayList<>());
        texts.forEach((title, text) -> message.add(title, cellOf(text)));
        return message;
    }

    /** The narrowest types that hold these messages' values. */
    public static List<FoundColumn> findColumns(List<Message> messages) throws IOException {
        return NestedColumns.in(messages, Spelling.STANDARD);
    }

    /** Empty where it is missing or null. */
    public Optional<String> text(String title) {
        Message all = withMembers();
        Cell cell = Cell.at(all.cells, all.titles.indexOf(title));
        return cell.kind() == Kind.NULL ? Optional.empty() : Optional.of(cell.text());
    }

    static Cell cellOf(@Nullable String text) {
        return text == null ? Cell.NULL : new Cell(text, Kind.UNTYPED);
    }

    public List<String> titles() {
        return titles;
    }

    public List<Cell> cells() {
        return cells;
    }

    /** With each object followed by its members. A string that holds an object counts, as many services wrap a payload so. */
    Message withMembers() {
        if (isFlat()) {
            return this;
        }
        if (withMembers == null) {
            Message all = new Message(new ArrayList<>(), new ArrayList<>());
            all.addAll("", this, 1);
            withMembers = all;
        }
        return withMembers;
    }

    boolean isFlat() {
        for (Cell cell : cells) {
            if (mayHoldObject(cell)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the cell may be an object, or an array with one in it. */
    static boolean mayHoldObject(Cell cell) {
        String text = cell.text();
        return !text.isEmpty() && (text.charAt(0) == '{' || (text.charAt(0) == '[' && text.indexOf('{') > 0));
    }

    private void add(String title, Cell cell) {
        titles.add(title);
        cells.add(cell);
    }

    private void addAll(String prefix, Message object, int depth) {
        for (int i = 0; i < object.cells.size(); i++) {
            String title = prefix + object.titles.get(i);
            Cell cell = object.cells.get(i);
            add(title, cell);
            if (depth < MAX_DEPTH
                    && title.length() <= MAX_PATH_CHARS
                    && cell.text().startsWith("{")) {
                try {
                    addAll(title + ".", ofJson(cell.text()), depth + 1);
                } catch (BadValueException plainText) {
                    // A string may start with a brace and still be no JSON.
                }
            }
        }
    }
}
