package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.file.FileLayout.Content;
import dev.isobar.components.file.TextInput.Line;
import dev.isobar.components.format.WantedColumn;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The records of a text file, before any value has a type. */
interface RawRecords extends Closeable {
    /** Empty at the end. Blank rows are not records. */
    Optional<RawRecord> next() throws IOException;

    /** The cells of the columns that it was opened with, from a record that has no fault. */
    List<Cell> select(RawRecord record) throws BadValueException;

    /** The layout as far as it has been found. */
    FileLayout layout();

    /** Where the latest record is. */
    default Origin origin(String file, RawRecord record) {
        return new Origin(file, record.line());
    }

    /**
     * Unless the layout says what the file holds, that is JSON if its name or its start says so, and else CSV.
     *
     * @param columns those that a CSV file must have; none, to take whichever it has
     */
    static RawRecords open(String name, InputStream content, FileLayout layout, List<WantedColumn> columns)
            throws IOException {
        try {
            TextInput input = new TextInput(name, content, layout.encoding());
            String start = input.start().stripLeading();
            if (start.startsWith("Obj\1")) {
                throw new BadFileException(name + " is an Avro file. Set the format to avro");
            }
            if (start.lines().findFirst().orElse("").chars().filter(c -> c == 0).count() > 1) {
                throw new BadFileException(name + " is not " + layout.encoding()
                        + " text. Choose its encoding in the source, or save it as CSV in UTF-8");
            }
            boolean isArray = Pattern.compile("\\[\\s*[{\\]]").matcher(start).lookingAt();
            boolean isJson = layout.content() == Content.AUTO
                    ? isArray || start.startsWith("{") || name.matches("(?i).*\\.(json|jsonl|ndjson)(\\.gz)?")
                    : layout.content() == Content.JSON;
            NumberedLines lines = new NumberedLines(input);
            if (isJson) {
                boolean spansLines =
                        isArray || Pattern.compile("\\{\\h*\\R").matcher(start).lookingAt();
                return new JsonRecords(
                        input,
                        spansLines ? new JsonValues(input)::next : lines::nextWithText,
                        layout.encoding(),
                        columns);
            }
            Line first = lines.nextWithText();
            lines.putBack(first == null ? List.of() : List.of(first));
            return layout.content() == Content.TEXT || first == null
                    ? new TextRecords(input, lines, layoutOf(Content.TEXT, layout.encoding()), columns.size())
                    : new CsvRecords(input, lines, CsvHeader.find(lines, name, layout, columns), layout, columns);
        } catch (IOException e) {
            content.close();
            throw e;
        }
    }

    /** For content that has no separator, header or quotes. */
    static FileLayout layoutOf(Content content, String encoding) {
        return new FileLayout(content, encoding, FileLayout.Separator.AUTO, true, FileLayout.Quotes.AUTO);
    }
}
