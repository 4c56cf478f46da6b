package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Reads typed records from a CSV or JSON Lines file. Each task reads the whole file and keeps every nth record. */
public final class FileSource implements Source {
    private static final long serialVersionUID = 1;

    private record Column(String name, ValueType type, boolean optional) implements Serializable {}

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

    public FileSource field(String name, ValueType type) {
        columns.add(new Column(name, type, false));
        return this;
    }

    /** A field that is null where the record has no value for it. */
    public FileSource optionalField(String name, ValueType type) {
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
    public boolean repeatable() {
        return !looping;
    }

    /** The columns that the file's first records have, whatever fields this source was given. */
    public List<FoundColumn> findColumns() throws IOException {
        try (RawRecords records = RawRecords.open(file, encoding, List.of())) {
            return FoundColumn.in(records, spelling(records));
        }
    }

    @Override
    public Records open(Task task) throws IOException {
        return new Share(task.index(), task.count());
    }

    private Spelling spelling(RawRecords records) {
        return new Spelling(decimalMark, records.separator(), dateOrder);
    }

    private final class Share implements Records {
        private final int share;
        private final int shares;
        private final String name = file.name();
        private final Titles.Cache titles = new Titles.Cache();
        private RawRecords records = RawRecords.open(file, encoding, fields());
        private long seen;
        private long seenBeforeThisPass;

        Share(int share, int shares) throws IOException {
            this.share = share;
            this.shares = shares;
        }

        @Override
        public Optional<Item> next() throws IOException {
            while (true) {
                Optional<RawRecord> record = records.next();
                if (record.isPresent()) {
                    if (seen++ % shares == share) {
                        return record.map(this::typed);
                    }
                } else if (looping && seen > seenBeforeThisPass) {
                    seenBeforeThisPass = seen;
                    records.close();
                    records = RawRecords.open(file, encoding, fields());
                } else {
                    return Optional.empty();
                }
            }
        }

        private Item typed(RawRecord record) {
            Origin origin = new Origin(name, record.line());
            if (record.fault() != null) {
                return new Bad(origin, record.fault(), record.text());
            }
            List<@Nullable Object> values = new ArrayList<>(columns.size() + 1);
            for (Column column : columns) {
                try {
                    values.add(value(column, record));
                } catch (BadValueException e) {
                    return new Bad(origin, column.name() + ": " + e.getMessage(), record.text());
                }
            }
            return new Good(origin, values);
        }

        private @Nullable Object value(Column column, RawRecord record) throws BadValueException {
            int at = titles.of(record.titles()).indexOf(column.name());
            RawRecord.Cell cell = at < 0 ? RawRecord.Cell.NULL : record.cells().get(at);
            if (!column.type().isMissing(cell)) {
                return column.type().read(cell, spelling(records));
            }
            if (column.optional()) {
                return null;
            }
            if (column.type() == ValueType.STRING && cell.kind() != RawRecord.Kind.NULL) {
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
}
