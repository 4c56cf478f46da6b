package dev.isobar.components.csv;

import dev.isobar.api.Bytes;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.api.ValueText;
import dev.isobar.components.jsonlines.LineFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a header, and each row as an RFC 4180 record.
 *
 * @param repeatable whether a new run gives the same results, so that it may replace the file
 */
public record CsvSink(String path, List<String> fields, boolean repeatable) implements Sink {

    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20]");

    @Override
    public Writer open(Task task) throws IOException {
        String header = String.join(",", fields) + "\r\n";
        return new LineFile(Path.of(path), repeatable, header, row -> record(row.select(fields).stream())).open(task);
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
