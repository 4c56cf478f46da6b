package dev.isobar.components.file;

import dev.isobar.components.cell.Cell;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The rows under a CSV header. Blank rows and repeats of the header are skipped. */
record CsvRecords(NumberedLines lines, CsvHeader header) implements RawRecords {
    @Override
    public Optional<RawRecord> next() throws IOException {
        for (NumberedLines.Line line; (line = lines.nextWithText()) != null; ) {
            if (line.tooLong()) {
                return Optional.of(RawRecord.tooLong(line));
            }
            CsvDialect.Split split = header.dialect().split(line, lines).orElse(null);
            if (split == null) {
                return Optional.of(RawRecord.broken(line, "a quote is not closed, or has text after it"));
            }
            if (!split.cells().stream().allMatch(String::isBlank)
                    && !split.cells().equals(header.titles())) {
                return Optional.of(record(line, split));
            }
        }
        return Optional.empty();
    }

    private RawRecord record(NumberedLines.Line line, CsvDialect.Split split) {
        List<String> titles = header.titles();
        if (!header.fits(split.cells())) {
            lines.putBack(split.more());
            return RawRecord.broken(
                    line,
                    "the header has " + titles.size() + " columns, but this row has "
                            + split.cells().size());
        }
        List<Cell> cells = split.cells().stream()
                .limit(titles.size())
                .map(text -> new Cell(text, Cell.Kind.UNTYPED))
                .toList();
        return new RawRecord(line.number(), split.text(), titles, cells, null);
    }

    @Override
    public char separator() {
        return header.dialect().separator();
    }
}
