package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Conventions;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.format.WantedColumn;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads ahead through files to settle the {@link Conventions} that a drawing leaves open. It starts at the first file and
 * goes only as far as it is asked to, so a file of whole numbers and ISO dates is never read twice.
 */
final class ColumnSurvey implements Closeable {
    private static final int RECORDS_PER_STEP = 1_024;

    private final List<FileContent> files;
    private final FileLayout layout;
    private final List<WantedColumn> columns;
    private final List<Conventions> conventions;
    private @Nullable RawRecords records;
    private char separator = ',';
    private int file;

    // Of the current file. Fewer are read than heard while a file that was closed is read again.
    private long heard;
    private long read;

    ColumnSurvey(List<FileContent> files, FileLayout layout, List<WantedColumn> columns) {
        this.files = files;
        this.layout = layout;
        this.columns = columns;
        this.conventions = columns.stream()
                .map(column -> new Conventions(column.field().type(), column.spelling()))
                .toList();
    }

    /** Whether reading this cell takes the column's {@link #spelling}. */
    boolean decides(int column, Cell cell) {
        return conventions.get(column).decide(cell);
    }

    boolean isSettled(int column) {
        return file == files.size() || conventions.get(column).isComplete();
    }

    Spelling spelling(int column) {
        return conventions.get(column).settle(conventions, separator);
    }

    Optional<String> convention(int column) {
        return conventions.get(column).convention(conventions, separator);
    }

    Optional<String> currency(int column) {
        return conventions.get(column).currency();
    }

    Optional<String> doubt(int column) {
        return conventions.get(column).doubt(conventions, separator);
    }

    /** Reads some more records, and returns whether there may be others. */
    boolean step() throws IOException {
        for (int i = 0; i < RECORDS_PER_STEP && file < files.size(); i++) {
            FileContent content = files.get(file);
            if (records == null) {
                records = RawRecords.open(content.name(), content.open(), layout, columns);
                read = 0;
                FileLayout found = records.layout();
                separator = found.content() == FileLayout.Content.CSV ? found.separator().character : separator;
            }
            RawRecord record = records.next().orElse(null);
            if (record == null) {
                close();
                file++;
                heard = 0;
            } else if (++read > heard) {
                heard = read;
                hear(records, record, content.name());
            }
        }
        return file < files.size();
    }

    private void hear(RawRecords from, RawRecord record, String name) {
        if (record.fault() != null) {
            return;
        }
        try {
            List<Cell> cells = from.select(record);
            Origin place = from.origin(name, record);
            for (int i = 0; i < cells.size(); i++) {
                conventions.get(i).add(cells.get(i), place);
            }
        } catch (BadValueException rejectedWhenRead) {
            // It shows nothing.
        }
    }

    /** Releases the open file. A later step goes on where this one ended. */
    @Override
    public void close() throws IOException {
        RawRecords open = records;
        try (open) {
            records = null;
        }
    }
}
