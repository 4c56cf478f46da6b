package dev.isobar.components.file;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.components.cell.ColumnFinder;
import dev.isobar.components.cell.DateOrder;
import dev.isobar.components.cell.DecimalMark;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.file.TypedRecords.Column;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Reads typed records from a CSV or JSON Lines file. A record's position is its number, which keeps rising when the file is
 * looped.
 */
public final class FileSource implements Source {
    private static final long serialVersionUID = 1;

    private final InputFile file;
    private final List<Column> columns = new ArrayList<>();
    private double perSecond;
    private boolean looping;
    private String encoding = "UTF-8";
    private DecimalMark decimalMark = DecimalMark.AUTO;
    private DateOrder dateOrder = DateOrder.AUTO;

    private FileSource(InputFile file) {
        this.file = file;
    }

    public static FileSource of(InputFile file) {
        return new FileSource(file);
    }

    public FileSource field(String name, Type type) {
        columns.add(new Column(name, type, false));
        return this;
    }

    /** A field that is null where the record has no value for it. */
    public FileSource optionalField(String name, Type type) {
        columns.add(new Column(name, type, true));
        return this;
    }

    public FileSource perSecond(double records) {
        perSecond = records;
        return this;
    }

    public FileSource looping() {
        looping = true;
        return this;
    }

    public FileSource encoding(String charset) {
        encoding = charset;
        return this;
    }

    public FileSource decimalMark(DecimalMark mark) {
        decimalMark = mark;
        return this;
    }

    public FileSource dateOrder(DateOrder order) {
        dateOrder = order;
        return this;
    }

    @Override
    public List<String> fields() {
        return columns.stream().map(Column::name).toList();
    }

    @Override
    public OptionalDouble rate() {
        return perSecond > 0 ? OptionalDouble.of(perSecond) : OptionalDouble.empty();
    }

    @Override
    public Positions positions() {
        return Positions.NUMBERED;
    }

    /** The columns that the file's first records have, whatever fields this source was given. */
    public List<FoundColumn> findColumns() throws IOException {
        try (RawRecords records = RawRecords.open(file, file.open(), encoding, List.of())) {
            ColumnFinder finder = new ColumnFinder(Spelling.AUTO);
            for (int i = 0; i < 1_000; i++) {
                RawRecord record = records.next().orElse(null);
                if (record != null && record.fault() == null) {
                    finder.add(record.titles(), record.cells());
                }
            }
            return finder.columns();
        }
    }

    @Override
    public Records open(Task task, Start start) throws IOException {
        return new FileShare(this, task, start.only());
    }

    /** Reads the records once, without a snapshot or offsets, so the first comes at once however large the file is. */
    public Records readOnce() throws IOException {
        return typed(file.open());
    }

    TypedRecords typed(InputStream content) throws IOException {
        RawRecords records = RawRecords.open(file, content, encoding, fields());
        return new TypedRecords(file.name(), records, columns, spelling(records));
    }

    InputFile file() {
        return file;
    }

    boolean isLooping() {
        return looping;
    }

    private Spelling spelling(RawRecords records) {
        return Spelling.AUTO
                .with(decimalMark == DecimalMark.AUTO && records.separator() != ';' ? DecimalMark.POINT : decimalMark)
                .with(dateOrder);
    }
}
