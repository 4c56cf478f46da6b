package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.format.Misfit;
import dev.isobar.components.format.WantedColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the wanted fields from what a {@link ParsedSchema} has read, and gives each its type. Not thread-safe. */
public final class Projection {
    /** The name of the one member of a message that is no record, such as a key that is a string. */
    public static final String WHOLE_MESSAGE = "value";

    private interface Conversion {
        Object of(Object value) throws BadValueException, Misfit;
    }

    private record Wanted(Field field, MemberFinder finder, Conversion conversion) {}

    private final List<Wanted> wanted;

    public Projection(List<WantedColumn> columns) {
        this.wanted = columns.stream()
                .map(column -> new Wanted(
                        column.field(),
                        new MemberFinder(column.title()),
                        conversionTo(column.field().type(), column.members())))
                .toList();
    }

    /** {@code titles} is as {@link WantedColumn#of} takes it. */
    Projection(List<Field> fields, Map<String, String> titles) {
        this(fields.stream()
                .map(field -> WantedColumn.of(field, titles, Spelling.STANDARD))
                .toList());
    }

    /** The fields' values, in a new mutable list. */
    public List<@Nullable Object> of(@Nullable Object message) throws BadValueException {
        Row record =
                message instanceof Row row ? row : new Row(List.of(WHOLE_MESSAGE), Collections.singletonList(message));
        try {
            return membersOf(record);
        } catch (Misfit e) {
            throw e.rejection();
        }
    }

    private List<@Nullable Object> membersOf(Row record) throws Misfit {
        List<@Nullable Object> values = new ArrayList<>(wanted.size() + 1);
        for (Wanted one : wanted) {
            try {
                values.add(convert(
                        one.finder().in(record), one.conversion(), one.field().optional()));
            } catch (BadValueException e) {
                throw new Misfit(e).inField(one.field().name());
            } catch (Misfit e) {
                throw e.inField(one.field().name());
            }
        }
        return values;
    }

    private static @Nullable Object convert(@Nullable Object value, Conversion conversion, boolean optional)
            throws Misfit {
        if (value == null && !optional) {
            throw new Misfit("there is no value. Mark the field optional if that is allowed");
        }
        try {
            return value == null ? null : conversion.of(value);
        } catch (BadValueException e) {
            throw new Misfit(e);
        }
    }

    private static Conversion conversionTo(Type type, Map<String, String> titles) {
        if (type instanceof Type.ListOf list) {
            return listConversion(list, titles);
        }
        if (type instanceof Type.RecordOf record) {
            List<String> names = record.names();
            Projection members = new Projection(record.fields(), titles);
            return value -> {
                Row row = MemberFinder.asRow(value);
                if (row == null) {
                    throw ExactValues.mismatch(type, value);
                }
                return new Row(names, members.membersOf(row));
            };
        }
        return value -> ExactValues.scalar(type, value);
    }

    private static Conversion listConversion(Type.ListOf list, Map<String, String> titles) {
        Conversion item = conversionTo(list.item(), titles);
        return value -> {
            if (!((value instanceof MapValue map ? map.asList() : value) instanceof List<?> items)) {
                throw ExactValues.mismatch(list, value);
            }
            List<@Nullable Object> converted = new ArrayList<>(items.size());
            for (Object one : items) {
                try {
                    converted.add(convert(one, item, list.optional()));
                } catch (Misfit e) {
                    throw e.inItem(converted.size());
                }
            }
            return converted;
        };
    }
}
