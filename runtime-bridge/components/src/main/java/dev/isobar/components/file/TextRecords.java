package dev.isobar.components.file;

import dev.isobar.components.cell.Cell;
import dev.isobar.components.file.TextInput.Line;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One record for each line that is not blank, with the whole line as its one cell. */
record TextRecords(TextInput input, NumberedLines lines, FileLayout layout, int fieldCount) implements RawRecords {
    private static final List<String> TITLES = List.of("text");

    @Override
    public Optional<RawRecord> next() throws IOException {
        Line line = lines.nextWithText();
        if (line == null) {
            return Optional.empty();
        }
        List<Cell> cells = List.of(new Cell(line.text(), Cell.Kind.UNTYPED));
        return Optional.of(new RawRecord(line.number(), line.text(), TITLES, cells, line.fault()));
    }

    @Override
    public List<Cell> select(RawRecord record) {
        return Collections.nCopies(fieldCount, record.cells().get(0));
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
