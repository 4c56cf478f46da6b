package dev.isobar.components.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.cell.Cell;
import dev.isobar.components.file.FileLayout.Quotes;
import dev.isobar.components.file.TextInput.Line;
import dev.isobar.components.format.WantedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rows of a CSV file. Blank rows and repeats of the header are skipped. */
final class CsvRecords implements RawRecords {
    private final TextInput input;
    private final NumberedLines lines;
    private final CsvHeader header;
    private final FileLayout stated;
    private final List<WantedColumn> columns;
    private final List<Integer> places;
    private CsvDialect dialect;
    private Quotes quotes;

    CsvRecords(TextInput input, NumberedLines lines, CsvHeader header, FileLayout stated, List<WantedColumn> columns) {
        this.input = input;
        this.lines = lines;
        this.header = header;
        this.stated = stated;
        this.columns = columns;
        this.places = header.places(columns, stated.header());
        this.dialect = header.dialect();
        this.quotes = stated.quotes();
    }

    @Override
    public Optional<RawRecord> next() throws IOException {
        for (Line line; (line = lines.nextWithText()) != null; ) {
            if (line.tooLong()) {
                return Optional.of(RawRecord.broken(line, requireNonNull(line.fault())));
            }
            if (quotes == Quotes.AUTO
                    && dialect.separator() == FileLayout.Separator.TAB
                    && TsvQuotes.opensQuote(line)) {
                quotes = TsvQuotes.find(line, lines, header);
                dialect = CsvDialect.of(dialect.separator(), quotes);
            }
            CsvDialect.Split split = dialect.split(line, lines).orElse(null);
            if (split == null) {
                return Optional.of(
                        RawRecord.broken(
                                line,
                                "a quote is not closed, or has text after it. If quotes are only text here, set Quotes to none"));
            }
            if (!split.cells().stream().allMatch(String::isBlank)
                    && !split.cells().equals(header.titles())) {
                return Optional.of(record(line, split));
            }
        }
        return Optional.empty();
    }

    private RawRecord record(Line line, CsvDialect.Split split) {
        List<String> titles = header.titles();
        if (!header.fits(split.cells())) {
            lines.putBack(split.more());
            return RawRecord.broken(
                    line,
                    (stated.header() ? "the header has " : "most rows have ") + titles.size()
                            + " columns, but this row has " + split.cells().size());
        }
        String fault = line.fault();
        for (Line more : split.more()) {
            fault = fault == null ? more.fault() : fault;
        }
        List<Cell> cells = split.cells().stream()
                .limit(titles.size())
                .map(text -> new Cell(text, Cell.Kind.UNTYPED))
                .toList();
        return new RawRecord(line.number(), split.text(), titles, cells, fault);
    }

    /** CSV has no null but the empty cell. */
    @Override
    public List<Cell> select(RawRecord record) {
        List<Cell> cells = new ArrayList<>(places.size());
        for (int i = 0; i < places.size(); i++) {
            int place = places.get(i);
            Cell cell = place < record.cells().size() ? record.cells().get(place) : Cell.NULL;
            cells.add(cell.text().isEmpty() && columns.get(i).field().optional() ? Cell.NULL : cell);
        }
        return cells;
    }

    @Override
    public FileLayout layout() {
        return new FileLayout(FileLayout.Content.CSV, stated.encoding(), dialect.separator(), stated.header(), quotes);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
