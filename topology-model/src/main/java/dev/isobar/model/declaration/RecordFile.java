package dev.isobar.model.declaration;

import dev.isobar.model.declaration.Property.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Files of records that a card reads, described so that the checks can read their first records as a run would. The card
 * has all of {@link #PROPERTIES}.
 *
 * @param path the property that names the file, folder or wildcard
 * @param fields the property that lists the fields to read
 * @param watched whether more files may come
 */
public record RecordFile(Property path, Property fields, boolean watched) {
    public static final Property SEPARATOR = Property.choice(
                    "separator",
                    "Separator",
                    List.of("auto", "comma", "semicolon", "tab", "bar"),
                    "What stands between the cells.")
            .foldedUnder(FoldTitles.READING);
    public static final Property HEADER = Property.optional(
                    "header",
                    "Header",
                    Kind.FLAG,
                    "Whether a line names the columns. Without one, the fields take the columns in their order.")
            .orElse("true")
            .foldedUnder(FoldTitles.READING);
    public static final Property QUOTES = Property.choice(
                    "quotes",
                    "Quotes",
                    List.of("auto", "double", "none"),
                    "With none, a quotation mark is only text, and each line is a record.")
            .foldedUnder(FoldTitles.READING);
    public static final Property FORMAT = Property.choice(
                    "format",
                    "Format",
                    List.of("auto", "csv", "json", "text", "avro"),
                    "JSON has an object on each line, or is an array of objects. With text, each line is one field.")
            .revealing("auto", List.of(SEPARATOR, HEADER, QUOTES))
            .revealing("csv", List.of(SEPARATOR, HEADER, QUOTES));
    public static final Property ENCODING = Property.choice(
                    "encoding",
                    "Encoding",
                    List.of("UTF-8", "windows-1252", "ISO-8859-1", "UTF-16"),
                    "The file's character set.")
            .foldedUnder(FoldTitles.READING);
    public static final Property DECIMAL_MARK = Property.choice(
                    "decimal-mark",
                    "Decimal mark",
                    List.of("auto", "point", "comma"),
                    "With auto, each column's own values must show how to read a number such as 1.234.")
            .foldedUnder(FoldTitles.READING);
    public static final Property DATE_ORDER = Property.choice(
                    "date-order",
                    "Date order",
                    List.of("auto", "day-first", "month-first"),
                    "With auto, each column's own values must show how to read a date such as 01/02/2024.")
            .foldedUnder(FoldTitles.READING);

    public static final List<Property> PROPERTIES = List.of(
            FORMAT,
            SEPARATOR,
            HEADER,
            QUOTES,
            ENCODING,
            DECIMAL_MARK,
            DATE_ORDER,
            FieldReading.ZONE,
            FieldReading.SPELLINGS,
            FieldReading.SOURCES);

    /** The stated conventions of all columns, as a {@code Spelling} takes them. */
    public static List<String> conventions(Values values) {
        return Stream.of(DECIMAL_MARK, DATE_ORDER)
                .filter(choice -> !values.isDefault(choice))
                .map(values::text)
                .toList();
    }

    public static boolean isAvro(Values values) {
        return values.text(FORMAT).equals("avro");
    }

    public void check(Values values, BiConsumer<Property, String> fault) {
        FieldReading.check(values.schema(fields), values, fault);
        FieldReading.faultInZone(values.text(FieldReading.ZONE))
                .ifPresent(reason -> fault.accept(FieldReading.ZONE, reason));
        if (values.text(FORMAT).equals("text") && values.schema(fields).fields().size() > 1) {
            fault.accept(fields, "A line of text is one field. Take it apart with Extract by pattern");
        }
        values.rows(FieldReading.SPELLINGS).stream()
                .filter(row ->
                        !watched && FieldReading.lacksYear(row.text(FieldReading.AS)) && !row.isSet(FieldReading.UNTIL))
                .forEach(row -> fault.accept(
                        FieldReading.SPELLINGS,
                        row.text(FieldReading.FIELD)
                                + ": the pattern has no year. Set \"Until\" to the file's last day"));
    }

    /** A {@code FileSource} with this layout and these conventions, and no fields yet. More calls may follow. */
    public List<String> code(Values values, Code code) {
        // New files arrive on the worker's disk, and never in its jar.
        String input = watched
                ? code.builtIn("file.InputFile") + ".onDisk(" + code.text(values, path) + ")"
                : code.inputFile(values, path);
        List<String> calls = new ArrayList<>(List.of(code.builtIn("file.FileSource") + ".of(" + input + ")"));
        if (isAvro(values)) {
            calls.add("binary(" + code.create("avro.AvroFile") + ")");
            return calls;
        }
        if (!Stream.of(FORMAT, ENCODING, SEPARATOR, HEADER, QUOTES).allMatch(values::isDefault)) {
            String layout = code.builtIn("file.FileLayout");
            String made = code.create(
                    "file.FileLayout",
                    layout + ".Content." + values.enumConstant(FORMAT),
                    code.text(values, ENCODING),
                    layout + ".Separator." + values.enumConstant(SEPARATOR),
                    "/* header= */ " + code.flag(values, HEADER),
                    layout + ".Quotes." + values.enumConstant(QUOTES));
            calls.add("layout(" + made.replace("\n", "\n        ") + ")");
        }
        String stated = conventions(values).stream()
                        .map(word -> ".as(" + JavaText.literal(word) + ")")
                        .collect(Collectors.joining())
                + (values.isSet(FieldReading.ZONE) ? ".zone(" + code.text(values, FieldReading.ZONE) + ")" : "");
        if (!stated.isEmpty() || values.isSet(FieldReading.SPELLINGS)) {
            String usual = code.builtIn("cell.Spelling") + ".AUTO" + stated;
            if (!stated.isEmpty()) {
                calls.add("spelled(" + usual + ")");
            }
            calls.addAll(FieldReading.spellingCalls(usual, values, code));
        }
        return calls;
    }
}
