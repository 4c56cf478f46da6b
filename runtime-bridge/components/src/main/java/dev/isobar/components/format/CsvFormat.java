package dev.isobar.components.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import dev.isobar.components.cell.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * A message is one CSV record with no header, and has a cell for each field, in their order. An empty cell is null, and
 * {@code ""} is the empty text.
 *
 * @param spellings for the numbers and times that are not written as programs do, by field
 */
public record CsvFormat(char separator, List<Field> fields, Map<String, Spelling> spellings) implements Format {
    public static CsvFormat of(char separator, Field... fields) {
        return new CsvFormat(separator, List.of(fields), Map.of());
    }

    public CsvFormat spelled(String field, Spelling spelling) {
        Map<String, Spelling> all = new HashMap<>(spellings);
        all.put(field, spelling);
        return new CsvFormat(separator, fields, Map.copyOf(all));
    }

    @Override
    public String mediaType() {
        return "text/csv; charset=utf-8; header=absent";
    }

    @Override
    public TextDecoder decoder(Secrets secrets) {
        // With this quote mode, the parser gives null for an empty cell unless it is quoted.
        CSVFormat dialect = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
        FieldReader reader = new FieldReader(fields, Map.of(), spellings);
        return new TextDecoder(text -> reader.inOrder(fitted(cells(text, dialect))));
    }

    private static List<@Nullable String> cells(String text, CSVFormat dialect) throws BadValueException {
        try (CSVParser parser = CSVParser.parse(text, dialect)) {
            List<CSVRecord> records = parser.getRecords();
            if (records.size() > 1) {
                throw new BadValueException("it has " + records.size() + " CSV records, and a message holds one");
            }
            return new ArrayList<>(Arrays.asList(
                    records.isEmpty() ? new String[1] : records.get(0).values()));
        } catch (IOException | UncheckedIOException e) {
            throw new BadValueException("a quote is not closed, or has text after it");
        }
    }

    /** A string that cannot be null takes an empty cell as the empty text, as it does in a file. */
    private List<@Nullable String> fitted(List<@Nullable String> cells) throws BadValueException {
        if (cells.size() != fields.size()) {
            throw new BadValueException(
                    "the number of its cells is " + cells.size() + ", and that of the fields is " + fields.size());
        }
        for (int i = 0; i < cells.size(); i++) {
            if (cells.get(i) == null
                    && fields.get(i).type() == Type.STRING
                    && !fields.get(i).optional()) {
                cells.set(i, "");
            }
        }
        return cells;
    }

    @Override
    public Encoder encoder(Secrets secrets) {
        List<String> names = names();
        return row -> {
            List<@Nullable Object> values = row.select(names);
            WritableValues.check(new Row(names, values));
            return values.stream()
                    .map(CsvFormat::cell)
                    .collect(joining(String.valueOf(separator)))
                    .getBytes(UTF_8);
        };
    }

    private static String cell(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text = ValueText.of(value);
        return value instanceof Number || value instanceof Boolean ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
