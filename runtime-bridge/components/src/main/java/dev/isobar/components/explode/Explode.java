package dev.isobar.components.explode;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Emits one row for each item of a list, in the list's order, so that a replay gives each item the same record id. */
public final class Explode implements Step {
    private static final long serialVersionUID = 1;
    private static final int MAX_ITEMS = 10_000;

    private final String list;
    private final List<String> kept;
    private final List<String> fields;
    private List<String> members = List.of();
    private boolean emitsItem;
    private boolean emitsIndex;
    private boolean keepsEmpty;

    /**
     * Call {@link #item} or {@link #members} next.
     *
     * @param kept the input's fields that are passed on, ahead of the new ones
     */
    public Explode(String list, List<String> kept) {
        this.list = list;
        this.kept = List.copyOf(kept);
        this.fields = new ArrayList<>(kept);
    }

    /** Emits each item whole, in this field. */
    public Explode item(String field) {
        emitsItem = true;
        fields.add(field);
        return this;
    }

    /** Emits these members of each item, with the prefix before their names. */
    public Explode members(String prefix, List<String> names) {
        members = List.copyOf(names);
        names.forEach(name -> fields.add(prefix + name));
        return this;
    }

    /** Adds a last field with the item's place in its list, from 0. */
    public Explode index(String field) {
        emitsIndex = true;
        fields.add(field);
        return this;
    }

    /** Makes an empty or missing list give one row, in which the new fields are missing. */
    public Explode keepingEmpty() {
        keepsEmpty = true;
        return this;
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException {
        List<?> found = (List<?>) row.get(list);
        List<?> items = found == null ? List.of() : found;
        if (items.size() > MAX_ITEMS) {
            throw new BadValueException(list + ": the list has more than " + MAX_ITEMS + " items");
        }
        for (int i = 0; i < items.size(); i++) {
            out.emit(values(row, items.get(i), (long) i));
        }
        if (items.isEmpty() && keepsEmpty) {
            out.emit(values(row, null, null));
        }
    }

    private List<@Nullable Object> values(Row row, @Nullable Object item, @Nullable Long index) {
        List<@Nullable Object> values = row.select(kept);
        if (emitsItem) {
            values.add(item);
        }
        for (String member : members) {
            values.add(item == null ? null : ((Row) item).get(member));
        }
        if (emitsIndex) {
            values.add(index);
        }
        return values;
    }
}
