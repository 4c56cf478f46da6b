package dev.isobar.components.format;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Cell.Kind;
import dev.isobar.components.cell.ColumnFinder;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.cell.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds columns as {@link ColumnFinder} does, and takes one that holds only JSON objects or arrays as a record or a list. */
public final class NestedColumns {
    /** Objects with more different keys than this are maps, whose keys are data. They stay text. */
    private static final int MAX_MEMBERS = 200;

    private final Spelling spelling;

    private NestedColumns(Spelling spelling) {
        this.spelling = spelling;
    }

    public static List<FoundColumn> in(List<Message> records, Spelling spelling) throws IOException {
        return new NestedColumns(spelling).columns(records, 0);
    }

    private List<FoundColumn> columns(List<Message> records, int depth) throws IOException {
        List<FoundColumn> columns = new ArrayList<>();
        ColumnFinder finder = new ColumnFinder(spelling);
        // Gathering a column's cells is slow in a wide file, so it is done only where one starts as JSON does.
        Set<String> bracketed = new HashSet<>();
        for (Message record : records) {
            finder.add(record.titles(), record.cells());
            for (int i = 0; i < record.cells().size(); i++) {
                String text = record.cells().get(i).text();
                if (text.startsWith("{") || text.startsWith("[")) {
                    bracketed.add(record.titles().get(i));
                }
            }
        }
        for (FoundColumn column : finder.columns()) {
            boolean mayBeNested = bracketed.contains(column.title()) && depth < Type.MAX_DEPTH;
            columns.add(mayBeNested ? nested(column, records, depth).orElse(column) : column);
        }
        return columns;
    }

    private Optional<FoundColumn> nested(FoundColumn column, List<Message> records, int depth) throws IOException {
        List<Cell> cells = records.stream()
                .map(record -> Cell.at(record.cells(), record.titles().indexOf(column.title())))
                .toList();
        List<String> texts = cells.stream()
                .filter(cell -> cell.kind() != Kind.NULL && !cell.text().isEmpty())
                .map(Cell::text)
                .toList();
        if (texts.isEmpty()) {
            return Optional.empty();
        }
        try {
            Optional<Type> type = texts.get(0).startsWith("[")
                    ? Optional.of(list(column.title(), texts, depth + 1))
                    : record(texts, depth + 1);
            return type.map(found -> new FoundColumn(column.title(), found, texts.size() < cells.size()));
        } catch (BadValueException notAllOfOneKind) {
            return Optional.empty();
        }
    }

    /** The items are judged under the list's title, since a title can say that a number is money. */
    private Type list(String title, List<String> arrays, int depth) throws BadValueException, IOException {
        List<Message> items = new ArrayList<>();
        for (String array : arrays) {
            for (Cell item : JsonCells.items(array)) {
                items.add(new Message(List.of(title), List.of(item)));
            }
        }
        return columns(items, depth).stream()
                .findFirst()
                .map(item -> new Type.ListOf(item.type(), item.optional()))
                .orElse(new Type.ListOf(Type.STRING, false));
    }

    private Optional<Type> record(List<String> objects, int depth) throws BadValueException, IOException {
        List<Message> records = new ArrayList<>();
        for (String object : objects) {
            records.add(Message.ofJson(object));
        }
        List<String> keys = records.stream()
                .flatMap(record -> record.titles().stream())
                .distinct()
                .toList();
        if (keys.size() > MAX_MEMBERS) {
            return Optional.empty();
        }
        Titles titles = new Titles(keys);
        List<Field> fields = new ArrayList<>();
        for (FoundColumn member : columns(records, depth)) {
            String name = Field.nameFor(member.title());
            if (Field.isName(name) && titles.matches(name).equals(List.of(keys.indexOf(member.title())))) {
                fields.add(new Field(name, member.type(), member.optional()));
            }
        }
        return fields.isEmpty() ? Optional.empty() : Optional.of(new Type.RecordOf(fields));
    }
}
