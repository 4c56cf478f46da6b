package dev.isobar.compiler.verify;

import dev.isobar.api.Field;
import dev.isobar.components.avro.AvroFile;
import dev.isobar.components.file.FileLayout;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.FoundFormat;
import dev.isobar.components.format.Titles;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Proposes a card's fields, and how its file is written, from the file's first records. */
public final class FileProposal {
    private static final int MAX_NAME = 100;

    private final CheckedComponent card;
    private final RecordFile file;
    private final Values values;
    private final FoundFormat found;

    private FileProposal(CheckedComponent card, RecordFile file, FoundFormat found) {
        this.card = card;
        this.file = file;
        this.values = card.values();
        this.found = found;
    }

    /** The properties to change in the card with this id. A failure's message says what is wrong with the file. */
    public static Map<Property, Value> of(CheckedTopology checked, String id) throws IOException {
        CheckedComponent card =
                checked.component(id).orElseThrow(() -> new IOException("There is no component named " + id));
        RecordFile file = card.type()
                .recordFile(card.values())
                .filter(records -> card.values().isSet(records.path()))
                .orElseThrow(() -> new IOException("Choose a file first"));
        Optional<String> fault = FileChecks.unreadable(file, card.values())
                .or(() -> RecordFile.PROPERTIES.stream()
                        .filter(property -> property.kind() == Property.Kind.CHOICE && checked.isFaulty(card, property))
                        .findFirst()
                        .map(property -> "Mend \"" + property.label() + "\" first"));
        if (fault.isPresent()) {
            throw new IOException(fault.get());
        }
        FileSource source = FileSources.withoutFields(file, card.values());
        Optional<FoundFormat> avro = inAvro(FileChecks.filesOf(file, card.values()), card.values());
        FoundFormat found = (avro.isPresent() ? avro : source.findFormat())
                .orElseThrow(() -> new IOException(source.name() + " has no records to propose fields from"));
        Map<Property, Value> changes = new FileProposal(card, file, found).properties();
        avro.ifPresent(unused -> changes.put(RecordFile.FORMAT, new Value.Text("avro")));
        // A value that stays the same may come from a parameter, which must stay too.
        changes.entrySet()
                .removeIf(change -> !change.getKey().equals(file.fields())
                        && card.values().applies(change.getKey())
                        && card.values().get(change.getKey()).equals(change.getValue()));
        return changes;
    }

    /** From the schema of the last file, which is likely to be the newest. Empty unless the files are Avro. */
    private static Optional<FoundFormat> inAvro(List<Path> files, Values values) throws IOException {
        if (files.isEmpty()) {
            return Optional.empty();
        }
        Path last = files.get(files.size() - 1);
        try (InputStream content = new BufferedInputStream(Files.newInputStream(last))) {
            if (!AvroFile.starts(content) && !RecordFile.isAvro(values)) {
                return Optional.empty();
            }
            List<FoundFormat.Column> columns =
                    AvroFile.findColumns(String.valueOf(last.getFileName()), content).stream()
                            .map(column -> new FoundFormat.Column(column, "", "", false))
                            .toList();
            return Optional.of(new FoundFormat(FileLayout.AUTO, columns, false));
        }
    }

    private Map<Property, Value> properties() throws IOException {
        Map<Property, Value> properties = layout();
        Set<String> general = new HashSet<>();
        for (Property choice : List.of(RecordFile.DECIMAL_MARK, RecordFile.DATE_ORDER)) {
            List<String> shown = found.columns().stream()
                    .map(FoundFormat.Column::convention)
                    .filter(choice.choices()::contains)
                    .distinct()
                    .toList();
            // A setting for the whole file would also decide a column that the file leaves in doubt.
            if (shown.size() == 1 && found.columns().stream().noneMatch(FoundFormat.Column::doubtful)) {
                properties.put(choice, new Value.Text(shown.get(0)));
                general.add(shown.get(0));
            }
        }
        if (found.lacksZone() && !values.isSet(FieldReading.ZONE)) {
            properties.put(FieldReading.ZONE, new Value.Text("UTC"));
        }

        List<Field> fields = new ArrayList<>();
        List<Map<String, String>> sources = new ArrayList<>();
        List<Map<String, String>> spellings = new ArrayList<>();
        List<String> titles =
                found.columns().stream().map(column -> column.found().title()).toList();
        Titles known = new Titles(titles);
        List<String> names = names(titles);
        List<String> taken = card.input().orElse(Schema.EMPTY).names();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            FoundFormat.Column column = found.columns().get(i);
            // A lookup must not replace a field of its input.
            if (taken.contains(name)) {
                continue;
            }
            if (!known.matches(name).equals(List.of(i)) || titles.get(i).matches("\\d+")) {
                sources.add(Map.of(FieldReading.FIELD.key(), name, FieldReading.FROM.key(), titles.get(i)));
            }
            Map<String, String> stated = statedSpelling(name);
            // The user knows more than the file shows, such as the pattern of what looks like text.
            Optional<Field> kept = values.schema(file.fields())
                    .field(name)
                    .filter(field -> !stated.isEmpty() && column.convention().isEmpty());
            fields.add(kept.orElse(
                    new Field(name, column.found().type(), column.found().optional())));
            Map<String, String> row = kept.isPresent() ? stated : spelling(name, column, general, stated);
            if (row.size() > 1) {
                spellings.add(row);
            }
        }
        if (fields.isEmpty()) {
            throw new IOException("The input already has a field for each column of the file");
        }
        properties.put(file.fields(), new Value.Fields(new Schema(fields)));
        properties.put(FieldReading.SOURCES, new Value.Rows(sources));
        properties.put(FieldReading.SPELLINGS, new Value.Rows(spellings));
        return properties;
    }

    private Map<Property, Value> layout() {
        FileLayout layout = found.layout();
        Map<Property, Value> properties = new LinkedHashMap<>();
        properties.put(RecordFile.FORMAT, word(layout.content()));
        if (layout.content() == FileLayout.Content.CSV) {
            properties.put(RecordFile.SEPARATOR, word(layout.separator()));
            properties.put(RecordFile.HEADER, new Value.Text(String.valueOf(layout.header())));
            properties.put(RecordFile.QUOTES, word(layout.quotes()));
        }
        return properties;
    }

    private static Value word(Enum<?> choice) {
        return new Value.Text(choice.name().toLowerCase(Locale.ROOT));
    }

    /** The field's row under "Written as", as the user wrote it. Empty if there is none. */
    private Map<String, String> statedSpelling(String field) {
        return ((Value.Rows) card.component().value(FieldReading.SPELLINGS))
                .rows().stream()
                        .filter(row -> field.equals(row.get(FieldReading.FIELD.key())))
                        .findFirst()
                        .orElse(Map.of());
    }

    private Map<String, String> spelling(
            String field, FoundFormat.Column column, Set<String> general, Map<String, String> stated)
            throws IOException {
        Map<String, String> row = new HashMap<>(stated);
        row.put(FieldReading.FIELD.key(), field);
        row.put(FieldReading.AS.key(), general.contains(column.convention()) ? "" : column.convention());
        row.put(FieldReading.CURRENCY.key(), column.currency());
        if (FieldReading.lacksYear(column.convention()) && !file.watched()) {
            row.putIfAbsent(FieldReading.UNTIL.key(), lastDay().toString());
        }
        row.values().removeIf(String::isEmpty);
        return row;
    }

    /** The day after the last write, which is late enough in any zone. */
    private LocalDate lastDay() throws IOException {
        Instant latest = Instant.EPOCH;
        for (Path each : FileChecks.filesOf(file, values)) {
            Instant written = Files.getLastModifiedTime(each).toInstant();
            latest = written.isAfter(latest) ? written : latest;
        }
        return LocalDate.ofInstant(latest, ZoneOffset.UTC).plusDays(1);
    }

    /** A distinct field name for each title. A title that is a name already keeps it. */
    private static List<String> names(List<String> titles) {
        Set<String> used = titles.stream().filter(Field::isName).collect(Collectors.toCollection(HashSet::new));
        List<String> names = new ArrayList<>();
        for (String title : titles) {
            String name = title;
            if (!Field.isName(title)) {
                String stem = stem(title);
                name = stem;
                for (int n = 2; !used.add(name); n++) {
                    name = stem + "_" + n;
                }
            }
            names.add(name);
        }
        return names;
    }

    /** Leaves room for a number that tells it from another. */
    private static String stem(String title) {
        String words = title.matches("\\d{1,3}") ? "column_" + title : title.replace("%", " percent ");
        String stem = Field.nameFor(words.codePoints()
                .limit(MAX_NAME - 6)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString());
        return Field.isName(stem) ? stem : "column";
    }
}
