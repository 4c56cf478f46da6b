package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds fields in a message and gives them their types. All JSON is read here, from a file as from a topic, and so are
 * the records nested in it. Each method returns a new mutable list. Not thread-safe.
 */
public final class FieldReader {
    /** The keys of recent JSON objects, and each field's index among them, or -1. */
    private record KnownLayout(SameKeys keys, List<Integer> places) {}

    private final List<Field> fields;
    private final List<String> titles;
    private final List<ValueReader> readers;
    private final Titles.Cache known = new Titles.Cache();
    private @Nullable List<String> lastKeys;
    private @Nullable KnownLayout layout;

    /** {@code paths} has the title or path of each field that goes by another name in the message. */
    public FieldReader(List<Field> fields, Map<String, String> paths) {
        this(fields, paths, WantedFields.SPELLING);
    }

    FieldReader(List<Field> fields, Map<String, String> paths, Spelling spelling) {
        this(fields, paths, Map.of(), spelling);
    }

    /** A field that is not in {@code spellings} is spelled as {@code usual}. */
    public FieldReader(List<Field> fields, Map<String, String> paths, Map<String, Spelling> spellings, Spelling usual) {
        this(fields.stream()
                .map(field -> new FileColumn(
                        field,
                        paths.getOrDefault(field.name(), field.name()),
                        spellings.getOrDefault(field.name(), usual)))
                .toList());
    }

    FieldReader(List<FileColumn> columns) {
        this.fields = columns.stream().map(FileColumn::field).toList();
        this.titles = columns.stream().map(FileColumn::title).toList();
        this.readers = columns.stream()
                .map(column ->
                        new ValueReader(column.field().type(), column.field().optional(), column.spelling()))
                .toList();
    }

    /** From the text of a JSON object. */
    public List<@Nullable Object> inJson(String json) throws BadValueException {
        try {
            return members(json);
        } catch (Misfit e) {
            throw e.rejection();
        }
    }

    public List<@Nullable Object> in(Message message) throws BadValueException {
        try {
            Message searched = searched(message);
            return values(searched.cells(), placesIn(searched));
        } catch (Misfit e) {
            throw e.rejection();
        }
    }

    /** Each field's cell, with no type yet. */
    List<Cell> cellsIn(Message message) throws BadValueException {
        try {
            Message searched = searched(message);
            List<Cell> cells = new ArrayList<>(fields.size());
            for (int place : placesIn(searched)) {
                cells.add(Cell.at(searched.cells(), place));
            }
            return cells;
        } catch (Misfit e) {
            throw e.rejection();
        }
    }

    /** From one text for each field, in their order. */
    public List<@Nullable Object> inOrder(List<@Nullable String> texts) throws BadValueException {
        List<@Nullable Object> values = new ArrayList<>(fields.size() + 1);
        try {
            for (String text : texts) {
                values.add(value(values.size(), Message.cellOf(text)));
            }
        } catch (Misfit e) {
            throw e.rejection();
        }
        return values;
    }

    List<@Nullable Object> members(String json) throws BadValueException, Misfit {
        List<Cell> cells = layout == null ? null : layout.keys().cells(json);
        if (layout != null && cells != null) {
            return values(cells, layout.places());
        }
        Message message = Message.ofJson(json);
        Message searched = searched(message);
        List<Integer> places = placesIn(searched);
        if (message.titles().equals(lastKeys) && message.isFlat()) {
            layout = new KnownLayout(new SameKeys(message.titles()), places);
        }
        lastKeys = message.titles();
        return values(searched.cells(), places);
    }

    /** The message itself if it has each field under its exact name, which saves looking into its objects. */
    private Message searched(Message message) {
        for (String title : titles) {
            if (title.indexOf('.') >= 0 || !message.titles().contains(title)) {
                return message.withMembers();
            }
        }
        return message;
    }

    private List<Integer> placesIn(Message message) throws Misfit {
        Titles found = known.of(message.titles());
        List<Integer> places = new ArrayList<>(fields.size());
        for (String title : titles) {
            try {
                places.add(found.indexOf(title));
            } catch (BadValueException e) {
                throw new Misfit(e).inField(fields.get(places.size()).name());
            }
        }
        return places;
    }

    private List<@Nullable Object> values(List<Cell> cells, List<Integer> places) throws Misfit {
        List<@Nullable Object> values = new ArrayList<>(fields.size() + 1);
        for (int i = 0; i < fields.size(); i++) {
            values.add(value(i, Cell.at(cells, places.get(i))));
        }
        return values;
    }

    private @Nullable Object value(int field, Cell cell) throws Misfit {
        try {
            return readers.get(field).read(cell);
        } catch (Misfit e) {
            throw e.inField(fields.get(field).name());
        }
    }
}
