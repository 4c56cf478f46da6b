package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A column of a file, with the narrowest type that holds its first values. */
public record FoundColumn(String title, Type type, boolean optional) {
    private static final int RECORDS_READ = 1_000;
    private static final int CHARS_READ = 10_000_000;
    private static final int MAX_COLUMNS = 1_000;

    /** Digits that are a code and not a number, since reading them as one would change them: 007, +4930123, 20 digits. */
    private static final Pattern CODE = Pattern.compile("0\\d+|\\+\\d{7,}|\\d{19,}");

    static List<FoundColumn> in(RawRecords records, Spelling spelling) throws IOException {
        List<RawRecord> first = new ArrayList<>();
        for (int i = 0, chars = 0; i < RECORDS_READ && chars < CHARS_READ; i++) {
            Optional<RawRecord> record = records.next();
            record.ifPresent(first::add);
            chars += record.map(read -> read.text().length()).orElse(0);
        }
        return NestedColumns.in(first, spelling);
    }

    static List<FoundColumn> in(List<RawRecord> records, Spelling spelling) throws IOException {
        Map<String, Evidence> columns = new LinkedHashMap<>();
        int read = 0;
        for (RawRecord record : records) {
            if (record.fault() == null) {
                read++;
                for (int at = 0; at < record.cells().size() && columns.size() <= MAX_COLUMNS; at++) {
                    columns.computeIfAbsent(record.titles().get(at), title -> new Evidence())
                            .add(record.cells().get(at), spelling);
                }
            }
        }
        if (columns.size() > MAX_COLUMNS) {
            throw new IOException("It has more than " + MAX_COLUMNS + " columns. Add the fields that you need by name");
        }
        int total = read;
        return columns.entrySet().stream()
                .map(column -> column.getValue().conclude(column.getKey(), total))
                .toList();
    }

    private static final class Evidence {
        private final List<Type> possible =
                new ArrayList<>(List.of(Type.LONG, Type.DOUBLE, Type.BOOLEAN, Type.TIMESTAMP));
        private int notNull;
        private int withValue;

        void add(RawRecord.Cell cell, Spelling spelling) {
            notNull += cell.kind() == RawRecord.Kind.NULL ? 0 : 1;
            if (!CellValues.isMissing(Type.DOUBLE, cell)) {
                withValue++;
                possible.removeIf(type -> !suits(type, cell, spelling));
            }
        }

        FoundColumn conclude(String title, int records) {
            return withValue == 0 || possible.isEmpty()
                    ? new FoundColumn(title, Type.STRING, notNull < records)
                    : new FoundColumn(title, possible.get(0), withValue < records);
        }

        private static boolean suits(Type type, RawRecord.Cell cell, Spelling spelling) {
            String text = cell.text().strip();
            boolean plausible = switch (type.kind()) {
                case LONG ->
                    cell.kind() != RawRecord.Kind.STRING
                            && text.matches("[-+]?\\d+")
                            && !CODE.matcher(text).matches();
                case DOUBLE ->
                    cell.kind() != RawRecord.Kind.STRING && !CODE.matcher(text).matches();
                case BOOLEAN -> cell.kind() != RawRecord.Kind.STRING && text.matches("(?i)true|false");
                case TIMESTAMP -> !text.matches("\\d+");
                default -> true;
            };
            try {
                // A value that can be read in two ways is still a number or a date. The run then asks which way.
                return plausible && CellValues.read(type, cell, spelling.guessing()) != null;
            } catch (BadValueException e) {
                return false;
            }
        }
    }
}
