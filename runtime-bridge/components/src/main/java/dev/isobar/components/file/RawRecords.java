package dev.isobar.components.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** The records of a file, before any value has a type. */
interface RawRecords extends Closeable {
    NumberedLines lines();

    /** Empty at the end. Blank rows are not records. */
    Optional<RawRecord> next() throws IOException;

    /** What separates values. It hints at how numbers are spelled. */
    char separator();

    @Override
    default void close() throws IOException {
        lines().close();
    }

    /**
     * Opens a file as JSON Lines if its name or its first line says so, and else as CSV.
     *
     * @param fields the columns that a CSV file's header must have; none, to take whichever it has
     */
    static RawRecords open(InputFile file, InputStream content, String encoding, List<String> fields)
            throws IOException {
        NumberedLines lines = new NumberedLines(content, encoding);
        try {
            NumberedLines.Line first = lines.nextWithText();
            if (first == null) {
                return new JsonRecords(lines);
            }
            lines.putBack(List.of(first));
            String start = first.text().strip();
            if (start.indexOf(0) >= 0) {
                throw new IOException(file.name() + ":" + first.number() + ": this is not " + encoding
                        + " text. Choose its encoding in the source, or save it as CSV in UTF-8");
            }
            if (start.equals("[") || start.startsWith("[{")) {
                throw new IOException(file.name() + ":" + first.number()
                        + ": this is one JSON array. JSON Lines has one object on each line");
            }
            return start.startsWith("{") || file.name().matches("(?i).*\\.(jsonl|ndjson)")
                    ? new JsonRecords(lines)
                    : new CsvRecords(lines, CsvHeader.find(lines, file.name(), fields));
        } catch (IOException e) {
            lines.close();
            throw e;
        }
    }
}
