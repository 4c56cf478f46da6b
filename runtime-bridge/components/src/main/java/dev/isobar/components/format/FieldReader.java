package dev.isobar.components.format;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds fields in a message and gives them their types. All JSON is read here, from a file as from a topic, and so are
 * the records nested in it. Each method returns a new mutable list. Not thread-safe.
 */
public final class FieldReader {
    /** The keys of recent JSON objects, and each field's index among them, or -1. */
    private static final class KnownLayout {
        private final SameKeys keys;
        private final int[] places;

        KnownLayout(SameKeys keys, List<Integer> places) {
            this.keys = keys;
            this.places = places.stream().mapToInt(Integer::intValue).toArray();
        }
    }

    /** Bounds the memory of {@link #knownPlaces}, for messages whose keys are data. */
    private static final int MAX_KNOWN_CHARS = 100_000;

    private final List<Field> fields;
    private final List<String> titles;
    private final boolean hasPaths;
    private final boolean[] areStrings;
    private final List<ValueReader> readers;

    /** Each field's index, or -1, by a message's titles. A stream has few lists of those, and matching them is slow. */
    private final Map<List<String>, List<Integer>> knownPlaces = new HashMap<>();

    private int knownChars;
    private @Nullable List<String> lastKeys;
    private @Nullable KnownLayout layout;

    /** {@code paths} has the title or path of each field that goes by another name in the message. */
    public FieldReader(List<Field> fields, Map<String, String> paths) {
        this(fields, paths, Map.of());
    }

    /** A field that is not in {@code spellings} is spelled as programs write. */
    public FieldReader(List<Field> fields, Map<String, String> paths, Map<String, Spelling> spellings) {
        this(fields.stream()
                .map(field -> WantedColumn.of(field, paths, spellings.getOrDefault(field.name(), Spelling.STANDARD)))
                .toList());
    }

    public FieldReader(List<WantedColumn> columns) {
        this.fields = columns.stream().map(WantedColumn::field).toList();
        this.titles = columns.stream().map(WantedColumn::title).toList();
        this.areStrings = new boolean[fields.size()];
        for (int i = 0; i < areStrings.length; i++) {
            areStrings[i] = fields.get(i).type() == Type.STRING;
        }
        this.hasPaths = titles.stream().anyMatch(title -> title.contains("."));
        this.readers = columns.stream()
                .map(column -> new ValueReader(
                        column.field().type(), column.field().optional(), column.spelling(), column.members()))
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
    public List<Cell> cellsIn(Message message) throws BadValueException {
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
        if (layout != null && layout.keys.matches(json)) {
            return values(json, layout);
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
        boolean hasAll = message.isFlat() || (!hasPaths && new HashSet<>(message.titles()).containsAll(titles));
        return hasAll ? message : message.withMembers();
    }

    private List<Integer> placesIn(Message message) throws Misfit {
        List<Integer> places = knownPlaces.get(message.titles());
        if (places == null) {
            places = match(message.titles());
            if (knownChars > MAX_KNOWN_CHARS) {
                knownPlaces.clear();
                knownChars = 0;
            }
            knownPlaces.put(message.titles(), places);
            knownChars += fields.size()
                    + message.titles().stream().mapToInt(String::length).sum();
        }
        return places;
    }

    private List<Integer> match(List<String> keys) throws Misfit {
        Titles known = new Titles(keys);
        List<Integer> places = new ArrayList<>(fields.size());
        for (String title : titles) {
            List<Integer> found = known.matches(title);
            if (found.size() > 1) {
                throw new Misfit("it could be \"%s\" or \"%s\". Spell it exactly as one of them"
                                .formatted(keys.get(found.get(0)), keys.get(found.get(1))))
                        .inField(fields.get(places.size()).name());
            }
            places.add(found.isEmpty() ? -1 : found.get(0));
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

    private List<@Nullable Object> values(String json, KnownLayout known) throws Misfit {
        SameKeys found = known.keys;
        boolean isShort = json.length() <= LazyValues.LONGEST_TEXT;
        LazyValues values = new LazyValues(isShort ? json : "", fields.size());
        for (int i = 0; i < areStrings.length; i++) {
            int place = known.places[i];
            if (isShort && place >= 0 && areStrings[i] && found.isPlainString(place)) {
                values.setPart(i, found.start(place), found.end(place));
            } else {
                Object usual = place >= 0 && (found.isPlainString(place) || found.isNumber(place))
                        ? readers.get(i).readUsual(json, found.start(place), found.end(place), found.isNumber(place))
                        : null;
                values.set(i, usual != null ? usual : value(i, place < 0 ? Cell.NULL : found.cell(place)));
            }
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
