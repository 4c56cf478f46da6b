package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.components.file.RawRecord.Cell;
import dev.isobar.components.file.RawRecord.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of one message or table row, by title. What is inside a JSON object has a title such as {@code user.name}. */
public final class Message {
    private static final int MAX_DEPTH = 8;

    private final List<String> titles = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();

    private Message() {}

    public static Message ofJson(String json) throws BadValueException {
        RawRecord record = parse(json);
        if (record.fault() != null) {
            throw new BadValueException(record.fault().replaceFirst("^the line", "it"));
        }
        Message message = new Message();
        message.addAll("", record, 1);
        return message;
    }

    public static Message ofTexts(Map<String, ? extends @Nullable String> texts) {
        Message message = new Message();
        texts.forEach((title, text) -> message.add(title, text == null ? Cell.NULL : new Cell(text, Kind.UNTYPED), 1));
        return message;
    }

    /** The narrowest types that hold these messages' values. A nested object is replaced by its members. */
    public static List<FoundColumn> findColumns(List<Message> messages) throws IOException {
        List<RawRecord> records = messages.stream()
                .map(message -> new RawRecord(0, "", message.titles, message.cells, null))
                .toList();
        List<FoundColumn> columns = FoundColumn.in(records, WantedFields.SPELLING);
        return columns.stream()
                .filter(column ->
                        columns.stream().noneMatch(other -> other.title().startsWith(column.title() + ".")))
                .toList();
    }

    /** Empty where it is missing or null. */
    public Optional<String> text(String title) {
        Cell cell = Cell.at(cells, titles.indexOf(title));
        return cell.kind() == Kind.NULL ? Optional.empty() : Optional.of(cell.text());
    }

    List<String> titles() {
        return titles;
    }

    List<Cell> cells() {
        return cells;
    }

    private void addAll(String prefix, RawRecord record, int depth) {
        for (int i = 0; i < record.cells().size(); i++) {
            add(prefix + record.titles().get(i), record.cells().get(i), depth);
        }
    }

    /** Also expands a string that holds a JSON object, which is how many services wrap a payload. */
    private void add(String title, Cell cell, int depth) {
        titles.add(title);
        cells.add(cell);
        if (depth < MAX_DEPTH && mayHoldMore(cell)) {
            addAll(title + ".", parse(cell.text()), depth + 1);
        }
    }

    static boolean mayHoldMore(Cell cell) {
        return !cell.text().isEmpty() && cell.text().charAt(0) == '{';
    }

    boolean isFlat() {
        return cells.stream().noneMatch(Message::mayHoldMore);
    }

    private static RawRecord parse(String json) {
        try {
            return JsonRecords.parse(new NumberedLines.Line(0, json, false));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
