package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.components.format.Titles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the fields of a row to the members of a schema's record that have their names. */
public final class RecordWriter {
    /** Makes the writer for the member with this index. */
    public interface Members {
        ValueWriter writer(int member, Type type) throws SchemaException;
    }

    /** Takes what is written for the member with this index, which is null where the field has no value. */
    public interface Target {
        void put(int member, @Nullable Object written) throws BadValueException;
    }

    private record Pair(String field, int member, ValueWriter writer) {}

    private final List<Pair> pairs = new ArrayList<>();

    /** Fails if a field has no member and is not {@code omissible}, since its values would be lost. */
    public RecordWriter(Type.RecordOf row, Set<String> omissible, List<String> names, Members members)
            throws SchemaException {
        Titles titles = new Titles(names);
        for (Field field : row.fields()) {
            List<Integer> matches = titles.matches(field.name());
            int member = matches.size() == 1 ? matches.get(0) : -1;
            try {
                if (member >= 0 && fills(member)) {
                    throw new SchemaException("another field is already written to " + names.get(member));
                } else if (member >= 0) {
                    pairs.add(new Pair(field.name(), member, members.writer(member, field.type())));
                } else if (!omissible.contains(field.name())) {
                    throw new SchemaException("the schema has no such field. Add it there, or leave it out with a"
                            + " Select. The schema has " + String.join(", ", names));
                }
            } catch (SchemaException e) {
                throw e.in(field.name());
            }
        }
    }

    public boolean fills(int member) {
        return pairs.stream().anyMatch(pair -> pair.member() == member);
    }

    public void write(Row row, Target target) throws BadValueException {
        for (Pair pair : pairs) {
            try {
                Object value = row.get(pair.field());
                target.put(pair.member(), value == null ? null : pair.writer().write(value));
            } catch (BadValueException e) {
                throw new BadValueException(pair.field() + ": " + e.getMessage());
            }
        }
    }
}
