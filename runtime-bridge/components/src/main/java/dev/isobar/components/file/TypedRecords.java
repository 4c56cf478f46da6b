package dev.isobar.components.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.DecimalMark;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.format.Misfit;
import dev.isobar.components.format.ValueReader;
import dev.isobar.components.format.WantedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass through a text file, which gives each cell its field's type. */
final class TypedRecords implements FileRecords {
    private final String name;
    private final RawRecords records;
    private final List<WantedColumn> columns;
    private final ColumnSurvey survey;
    private final List<ValueReader> stated;

    /** By column, for the cells that the survey decides. Each is made when the first such cell comes. */
    private final @Nullable ValueReader[] settled;

    private @Nullable RawRecord current;

    TypedRecords(String name, RawRecords records, List<WantedColumn> columns, ColumnSurvey survey) {
        this.name = name;
        this.records = records;
        this.columns = columns;
        this.survey = survey;
        this.stated = columns.stream()
                .map(column -> reader(column, column.spelling()))
                .toList();
        this.settled = new ValueReader[columns.size()];
    }

    private static ValueReader reader(WantedColumn column, Spelling spelling) {
        Field field = column.field();
        // What is inside a list or a record is JSON, and no column.
        boolean standard = !(field.type() instanceof Type.Scalar) && spelling.decimalMark() == DecimalMark.AUTO;
        return new ValueReader(
                field.type(),
                field.optional(),
                standard ? spelling.with(DecimalMark.POINT) : spelling,
                column.members());
    }

    @Override
    public boolean advance() throws IOException {
        current = records.next().orElse(null);
        return current != null;
    }

    @Override
    public Source.Item item(long position) throws IOException {
        RawRecord record = requireNonNull(current);
        Origin origin = records.origin(name, record);
        if (record.fault() != null) {
            return new Source.Bad(origin, Source.ONLY_SPLIT, position, record.fault(), record.text());
        }
        try {
            List<@Nullable Object> values = new ArrayList<>(columns.size() + 1);
            for (Cell cell : records.select(record)) {
                int column = values.size();
                ValueReader reader = survey.decides(column, cell) ? settledReader(column) : stated.get(column);
                if (reader == null) {
                    return new Source.Idle();
                }
                try {
                    values.add(reader.read(cell));
                } catch (Misfit e) {
                    throw e.inField(columns.get(column).field().name()).rejection();
                }
            }
            return new Source.Good(origin, Source.ONLY_SPLIT, position, values);
        } catch (BadValueException e) {
            return new Source.Bad(origin, Source.ONLY_SPLIT, position, BadValueException.reason(e), record.text());
        }
    }

    @Override
    public String text() {
        return requireNonNull(current).text();
    }

    /** Null while the survey has further to go. */
    private @Nullable ValueReader settledReader(int column) throws IOException {
        if (settled[column] == null) {
            if (!survey.isSettled(column)) {
                survey.step();
            }
            if (survey.isSettled(column)) {
                settled[column] = reader(columns.get(column), survey.spelling(column));
            }
        }
        return settled[column];
    }

    @Override
    public void close() throws IOException {
        try (survey) {
            records.close();
        }
    }
}
