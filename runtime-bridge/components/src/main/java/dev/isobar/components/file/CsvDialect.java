package dev.isobar.components.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** CSV with one separator. */
record CsvDialect(char separator, CSVFormat format) {
    private static final int MAX_LINES_IN_RECORD = 200;

    static final List<CsvDialect> ALL = Stream.of(',', ';', '\t', '|')
            .map(separator -> new CsvDialect(
                    separator,
                    CSVFormat.RFC4180
                            .builder()
                            .setDelimiter(separator)
                            .setIgnoreSurroundingSpaces(true)
                            .get()))
            .toList();

    /** A record's cells, and the lines after its first that a quoted value ran over. */
    record Split(String text, List<String> cells, List<NumberedLines.Line> more) {}

    /**
     * Splits the record that starts at {@code first}. Records are parsed one at a time, so that a stray quote spoils only
     * its own line. If the quotes do not pair up, the result is empty and no further line is consumed.
     */
    Optional<Split> split(NumberedLines.Line first, NumberedLines rest) throws IOException {
        Optional<List<String>> cells = cells(first.text());
        if (cells.isPresent()) {
            return Optional.of(new Split(first.text(), cells.get(), List.of()));
        }
        List<NumberedLines.Line> more = new ArrayList<>();
        StringBuilder text = new StringBuilder(first.text());
        boolean open = hasOddQuotes(first);
        while (open && more.size() < MAX_LINES_IN_RECORD && text.length() <= NumberedLines.MAX_CHARS) {
            NumberedLines.Line next = rest.next();
            if (next == null) {
                break;
            }
            more.add(next);
            text.append('\n').append(next.text());
            open = !hasOddQuotes(next);
        }
        cells = open || more.stream().anyMatch(NumberedLines.Line::tooLong) ? Optional.empty() : cells(text.toString());
        if (cells.isEmpty()) {
            rest.putBack(more);
        }
        return cells.map(found -> new Split(text.toString(), found, more));
    }

    /** Empty unless the text is exactly one record. */
    Optional<List<String>> cells(String text) throws IOException {
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? Optional.of(List.of(records.get(0).values())) : Optional.empty();
        } catch (UncheckedIOException badQuotes) {
            return Optional.empty();
        }
    }

    private static boolean hasOddQuotes(NumberedLines.Line line) {
        return line.text().chars().filter(c -> c == '"').count() % 2 == 1;
    }
}
