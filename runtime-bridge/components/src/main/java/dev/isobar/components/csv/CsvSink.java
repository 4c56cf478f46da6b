package dev.isobar.components.csv;

import dev.isobar.api.Bytes;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Task;
import dev.isobar.api.ValueText;
import dev.isobar.components.jsonlines.LastRecords;
import dev.isobar.components.jsonlines.LineFile;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.Service;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Writes a header, and each row as an RFC 4180 record.
 *
 * @param repeatable whether a new run gives the same results, so that it may replace the file
 */
public record CsvSink(String path, List<String> fields, boolean repeatable) implements ReadableSink {

    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20]");

    @Override
    public Writer open(Task task) throws IOException {
        String header = String.join(",", fields) + "\r\n";
        return new LineFile(Path.of(path), repeatable, header, row -> record(row.select(fields).stream())).open(task);
    }

    @Override
    public WrittenRows read(Request request) throws IOException {
        LastRecords last = LastRecords.ofCsv(Path.of(path), request.limit());
        // With this quote mode, the parser gives null for an empty cell unless it is quoted.
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
        try (CSVParser parser = CSVParser.parse(last.header() + String.join("", last.records()), format)) {
            return new WrittenRows(
                    parser.stream().map(row -> JsonRows.text(row.toMap())).toList(), last.extent());
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw Service.failure(path + " is not CSV as the sink writes it", e);
        }
    }

    /** One line with its end. A null is an empty cell. */
    public static String record(Stream<? extends @Nullable Object> values) {
        return values.map(CsvSink::cell).collect(Collectors.joining(",", "", "\r\n"));
    }

    /** Text is always quoted, so that a spreadsheet that splits at semicolons finds no formula inside it either. */
    private static String cell(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text = ValueText.of(value);
        if (value instanceof Number) {
            return text;
        }
        // A spreadsheet takes a cell that starts with an apostrophe as text. Base64 and dates can call no function.
        boolean isFormula = !(value instanceof Bytes || value instanceof Temporal)
                && FORMULA.matcher(text).lookingAt();
        return (isFormula ? "\"'" : "\"") + text.replace("\"", "\"\"") + '"';
    }
}
