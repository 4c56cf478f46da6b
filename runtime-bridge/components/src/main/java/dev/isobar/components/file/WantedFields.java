package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The typed fields to read from each {@link Message}. Not thread-safe. */
public final class WantedFields implements Serializable {
    static final Spelling SPELLING = new Spelling(DecimalMark.POINT, ',', DateOrder.AUTO);

    private static final long serialVersionUID = 1;

    private record Wanted(String name, String title, Type type, boolean optional) implements Serializable {
        BadValueException blame(BadValueException e) {
            return new BadValueException(name + ": " + e.getMessage());
        }
    }

    /** The keys of recent JSON messages, and each field's index among them, or -1. */
    private record KnownLayout(SameKeys keys, List<Integer> places) {}

    /** Caches the last parsed timestamp, which in a fast stream is usually also the next. */
    private record LastTime(String text, Object time) {}

    private final List<Wanted> fields = new ArrayList<>();
    private transient Titles.@Nullable Cache titles;
    private transient @Nullable List<String> lastKeys;
    private transient @Nullable KnownLayout layout;
    private transient @Nullable LastTime lastTime;

    public WantedFields field(String name, Type type) {
        fields.add(new Wanted(name, name, type, false));
        return this;
    }

    /** A field that is null where the message has no value for it. */
    public WantedFields optionalField(String name, Type type) {
        fields.add(new Wanted(name, name, type, true));
        return this;
    }

    /** Makes the field that was added last read from this title, in place of its name. */
    public WantedFields from(String title) {
        Wanted last = fields.remove(fields.size() - 1);
        fields.add(new Wanted(last.name(), title, last.type(), last.optional()));
        return this;
    }

    public List<String> names() {
        return fields.stream().map(Wanted::name).toList();
    }

    public List<String> titles() {
        return fields.stream().map(Wanted::title).toList();
    }

    public boolean areAllOptional() {
        return fields.stream().allMatch(Wanted::optional);
    }

    /** Adds these fields to a file source. */
    public void addTo(FileSource source) {
        for (Wanted field : fields) {
            if (field.optional()) {
                source.optionalField(field.title(), field.type());
            } else {
                source.field(field.title(), field.type());
            }
        }
    }

    /** Like {@link #in}, for the text of a JSON object. */
    public List<@Nullable Object> inJson(String json) throws BadValueException {
        List<RawRecord.Cell> cells = layout == null ? null : layout.keys().cells(json);
        if (layout != null && cells != null) {
            return values(cells, layout.places());
        }
        Message message = Message.ofJson(json);
        List<Integer> places = indexesIn(message);
        List<@Nullable Object> values = values(message.cells(), places);
        if (message.titles().equals(lastKeys) && message.isFlat()) {
            layout = new KnownLayout(new SameKeys(message.titles()), places);
        }
        lastKeys = message.titles();
        return values;
    }

    /** The fields' values in the message, in a new mutable list. */
    public List<@Nullable Object> in(Message message) throws BadValueException {
        return values(message.cells(), indexesIn(message));
    }

    private List<Integer> indexesIn(Message message) throws BadValueException {
        if (titles == null) {
            titles = new Titles.Cache();
        }
        Titles found = titles.of(message.titles());
        List<Integer> places = new ArrayList<>(fields.size());
        for (Wanted field : fields) {
            try {
                places.add(found.indexOf(field.title));
            } catch (BadValueException e) {
                throw field.blame(e);
            }
        }
        return places;
    }

    private List<@Nullable Object> values(List<RawRecord.Cell> cells, List<Integer> places) throws BadValueException {
        List<@Nullable Object> values = new ArrayList<>(fields.size() + 1);
        for (int i = 0; i < fields.size(); i++) {
            Wanted field = fields.get(i);

            try {
                values.add(value(field, RawRecord.Cell.at(cells, places.get(i))));
            } catch (BadValueException e) {
                throw field.blame(e);
            }
        }
        return values;
    }

    private @Nullable Object value(Wanted field, RawRecord.Cell cell) throws BadValueException {
        if (field.type() == Type.TIMESTAMP && lastTime != null && lastTime.text.equals(cell.text())) {
            return lastTime.time;
        }
        boolean isText = field.type() == Type.STRING;
        if (isText ? cell.kind() != RawRecord.Kind.NULL : !CellValues.isMissing(field.type(), cell)) {
            Object value = isText ? cell.text() : CellValues.read(field.type(), cell, SPELLING);
            if (field.type() == Type.TIMESTAMP) {
                lastTime = new LastTime(cell.text(), value);
            }
            return value;
        }
        if (!field.optional()) {
            throw new BadValueException("there is no value. Mark the field optional if that is allowed");
        }
        return null;
    }
}
