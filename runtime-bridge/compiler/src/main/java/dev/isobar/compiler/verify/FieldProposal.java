package dev.isobar.compiler.verify;

import dev.isobar.api.Field;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.Titles;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Proposes typed fields from the first records of a source's file. */
public final class FieldProposal {
    private FieldProposal() {}

    /** Whether the type reads its records from a file. An optional file, such as a certificate, does not count. */
    public static boolean isPossibleFor(ComponentType type) {
        return type.properties().stream()
                .anyMatch(property -> property.kind() == Property.Kind.INPUT_FILE && property.required());
    }

    /** For the source with this id. A failure's message says what is wrong with the file. */
    public static Schema of(CheckedTopology checked, String id) throws IOException {
        CheckedComponent source =
                checked.component(id).orElseThrow(() -> new IOException("There is no component named " + id));
        Path file = source.files(Property.Kind.INPUT_FILE).values().stream()
                .findFirst()
                .orElseThrow(() -> new IOException("Choose a file first"));
        Optional<String> fault = FileChecks.unreadable(file)
                .or(() -> source.type().properties().stream()
                        .filter(property ->
                                property.kind() == Property.Kind.CHOICE && checked.isFaulty(source, property))
                        .findFirst()
                        .map(property -> "Mend \"" + property.label() + "\" first"));
        if (fault.isPresent()) {
            throw new IOException(fault.get());
        }

        RecordFile.Dialect dialect = source.type()
                .recordFile(source.values())
                .map(RecordFile::dialect)
                .orElse(RecordFile.Dialect.DEFAULT);
        return of(FileSources.withoutFields(file, dialect).findColumns(), source)
                .orElseThrow(() -> new IOException(file.getFileName() + " has no records to propose fields from"));
    }

    /** Empty where no column can be a field. It leaves out those that would replace a field of a lookup's input. */
    public static Optional<Schema> of(List<FoundColumn> columns, CheckedComponent card) {
        List<String> taken = card.input().orElse(Schema.EMPTY).names();
        Titles titles = new Titles(columns.stream().map(FoundColumn::title).toList());
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            FoundColumn column = columns.get(i);
            String name = Field.nameFor(column.title());
            // A column with no title, or with one that another shares, cannot be read by name.
            if (Field.isName(name)
                    && !taken.contains(name)
                    && titles.matches(name).equals(List.of(i))) {
                fields.add(new Field(name, column.type(), column.optional()));
            }
        }
        return Optional.of(new Schema(fields)).filter(schema -> !fields.isEmpty());
    }
}
