package dev.isobar.components.schema;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Builds the types that are proposed for one schema. Where no type can hold a value, a string holds it as JSON. */
public final class ProposedTypes {
    private static final int MAX_FIELDS = 10_000;

    /** Gives the fields of one of the schema's records. */
    public interface Members {
        List<Field> get() throws SchemaException;
    }

    private final Set<String> open = new HashSet<>();
    private int fields;

    /** The fields of the record with this name, or none if it is inside itself. */
    public List<Field> members(String record, Members members) throws SchemaException {
        if (!open.add(record)) {
            return List.of();
        }
        List<Field> found = members.get();
        open.remove(record);
        fields += found.size();
        if (fields > MAX_FIELDS) {
            throw new SchemaException(String.format(
                    Locale.ROOT, "it has more than %,d fields. Add those that you need by name", MAX_FIELDS));
        }
        return found;
    }

    /** A record with these members, under names that fields can have. */
    public static Type record(List<Field> members) {
        List<Field> named = members.stream()
                .map(member -> new Field(Field.nameFor(member.name()), member.type(), member.optional()))
                .toList();
        boolean usable =
                named.stream().map(Field::name).filter(Field::isName).distinct().count() == members.size();
        return usable && !members.isEmpty() ? new Type.RecordOf(named) : Type.STRING;
    }

    /** Whether a list or a record can still begin inside so many others, allowing for a map, which takes both. */
    public static boolean canNest(int depth) {
        return depth < Type.MAX_DEPTH - 1;
    }
}
