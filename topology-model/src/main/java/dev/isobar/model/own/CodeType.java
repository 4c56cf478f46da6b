package dev.isobar.model.own;

import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;

/** A card whose code the user or a library wrote. The drawing lists its streams, since drawing runs none of that code. */
public sealed interface CodeType extends ComponentType permits OwnType, ClassType {
    /** The table of its streams. */
    Property streamTable();

    @Override
    default Optional<Property> listedStreams() {
        return Optional.of(streamTable());
    }

    default List<OutputStreamRow> outputs(Values values) {
        return OutputStreamRow.listed(this, values);
    }

    /** The fields of one stream, if the drawing lists them. */
    default Optional<Schema> fieldsOf(String stream, Values values) {
        return outputs(values).stream()
                .filter(row ->
                        row.name().equals(stream) && !row.schema().fields().isEmpty())
                .map(OutputStreamRow::schema)
                .findFirst();
    }

    @Override
    default Schema output(Schema input, Values values) {
        return fieldsOf(DEFAULT_STREAM, values).orElse(Schema.EMPTY);
    }

    @Override
    default Schema output(String stream, Schema input, Values values) {
        return fieldsOf(stream, values).orElse(Schema.EMPTY);
    }
}
