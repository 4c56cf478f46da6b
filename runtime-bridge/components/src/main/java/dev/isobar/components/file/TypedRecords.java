package dev.isobar.components.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.CellValues;
import dev.isobar.components.cell.Spelling;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass through a file. A record's values are typed only if they are asked for. */
final class TypedRecords implements Source.Records {
    record Column(String name, Type type, boolean optional) implements Serializable {}

    private final String name;
    private final RawRecords records;
    private final List<Column> columns;
    private final Spelling spelling;
    private final Titles.Cache titles = new Titles.Cache();
    private final @Nullable FieldReader json;
    private @Nullable RawRecord current;
    private long number = -1;

    TypedRecords(String name, RawRecords records, List<Column> columns, Spelling spelling) {
        this.name = name;
        this.records = records;
        this.columns = columns;
        this.spelling = spelling;
        List<Field> fields = columns.stream()
                .map(column -> new Field(column.name(), column.type(), column.optional()))
                .toList();
        this.json = records instanceof JsonRecords ? new FieldReader(fields, Map.of(), spelling) : null;
    }

    @Override
    public Optional<Source.Item> next() throws IOException {
        return advance() ? Optional.of(item(number)) : Optional.empty();
    }

    /** Moves to the next record, if there is one. */
    boolean advance() throws IOException {
        current = records.next().orElse(null);
        number++;
        return current != null;
    }

    /** The current record. */
    Source.Item item(long position) {
        RawRecord record = requireNonNull(current);
        Origin origin = new Origin(name, record.line());
        if (record.fault() != null) {
            return new Source.Bad(origin, Source.ONLY_SPLIT, position, record.fault(), record.text());
        }
        if (json != null) {
            try {
                return new Source.Good(
                        origin, Source.ONLY_SPLIT, position, json.in(new Message(record.titles(), record.cells())));
            } catch (BadValueException e) {
                return new Source.Bad(origin, Source.ONLY_SPLIT, position, BadValueException.reason(e), record.text());
            }
        }
        List<@Nullable Object> values = new ArrayList<>(columns.size() + 1);
        for (Column column : columns) {
            try {
                values.add(value(column, record));
            } catch (BadValueException e) {
                return new Source.Bad(
                        origin, Source.ONLY_SPLIT, position, column.name() + ": " + e.getMessage(), record.text());
            }
        }
        return new Source.Good(origin, Source.ONLY_SPLIT, position, values);
    }

    private @Nullable Object value(Column column, RawRecord record) throws BadValueException {
        int at = titles.of(record.titles()).indexOf(column.name());
        Cell cell = Cell.at(record.cells(), at);
        if (!CellValues.isMissing(column.type(), cell)) {
            return CellValues.read(column.type(), cell, spelling);
        }
        if (column.optional()) {
            return null;
        }
        if (column.type() == Type.STRING && cell.kind() != Cell.Kind.NULL) {
            return cell.text();
        }
        throw new BadValueException(
                "there is no value" + (cell.text().isBlank() ? "" : ", only \"" + cell.text() + "\"")
                        + ". Mark the field optional if that is allowed");
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
