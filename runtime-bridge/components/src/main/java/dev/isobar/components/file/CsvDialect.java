package dev.isobar.components.file;

import dev.isobar.components.file.TextInput.Line;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * CSV with one separator.
 *
 * @param format null where quotes are only text
 */
record CsvDialect(FileLayout.Separator separator, @Nullable CSVFormat format) {
    private static final int MAX_LINES_IN_RECORD = 200;

    static CsvDialect of(FileLayout.Separator separator, FileLayout.Quotes quotes) {
        return new CsvDialect(
                separator,
                quotes == FileLayout.Quotes.NONE
                        ? null
                        : CSVFormat.RFC4180
                                .builder()
                                .setDelimiter(separator.character)
                                .setIgnoreSurroundingSpaces(true)
                                .get());
    }

    /** A record's cells, and the lines after its first that a quoted value ran over. */
    record Split(String text, List<String> cells, List<Line> more) {}

    /**
     * Splits the record that starts at {@code first}. Records are parsed one at a time, so that a stray quote spoils only
     * its own line. If the quotes do not pair up, the result is empty and no further line is consumed.
     */
    Optional<Split> split(Line first, NumberedLines rest) throws IOException {
        Optional<List<String>> cells = cells(first.text());
        if (cells.isPresent()) {
            return Optional.of(new Split(first.text(), cells.get(), List.of()));
        }
        List<Line> more = new ArrayList<>();
        StringBuilder text = new StringBuilder(first.text());
        boolean open = hasOddQuotes(first);
        while (open && more.size() < MAX_LINES_IN_RECORD && text.length() <= TextInput.MAX_CHARS) {
            Line next = rest.next();
            if (next == null) {
                break;
            }
            more.add(next);
            text.append('\n').append(next.text());
            open = !hasOddQuotes(next);
        }
        cells = open || more.stream().anyMatch(Line::tooLong) ? Optional.empty() : cells(text.toString());
        if (cells.isEmpty()) {
            rest.putBack(more);
        }
        return cells.map(found -> new Split(text.toString(), found, more));
    }

    /** Empty unless the text is exactly one record. */
    private Optional<List<String>> cells(String text) throws IOException {
        if (format == null || text.indexOf('"') < 0) {
            return Optional.of(unquoted(text));
        }
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? Optional.of(List.of(records.get(0).values())) : Optional.empty();
        } catch (UncheckedIOException badQuotes) {
            return Optional.empty();
        }
    }

    /** The cells of a line in which quotes are only text. */
    List<String> unquoted(String line) {
        List<String> cells = new ArrayList<>();
        int from = 0;
        for (int at; (at = line.indexOf(separator.character, from)) >= 0; from = at + 1) {
            cells.add(line.substring(from, at).strip());
        }
        cells.add(line.substring(from).strip());
        return cells;
    }

    private static boolean hasOddQuotes(Line line) {
        return line.text().chars().filter(c -> c == '"').count() % 2 == 1;
    }
}
