package dev.isobar.compiler.verify;

import dev.isobar.api.Field;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.Titles;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Proposes typed fields from the columns that a service has. */
public final class FieldProposal {
    private FieldProposal() {}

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
