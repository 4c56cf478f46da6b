package dev.isobar.model.own;

import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;

/** A spout or bolt that the user or a library wrote. The drawing lists its streams, since its code cannot be asked. */
public sealed interface OwnType extends ComponentType permits JavaType, ScriptType {
    Caveat RAW_SPOUT = new Caveat(
            "Not exact after a crash",
            "Isobar keeps no position for this spout and cannot recognise its replays. A tuple that its code does not emit"
                    + " again after a failure is lost, and one that it does may be counted twice. For exact results,"
                    + " write a Source instead.");

    /** The table of its streams. */
    Property streamTable();

    default List<OutputStreamRow> outputs(Values values) {
        return values.rows(streamTable()).stream().map(OutputStreamRow::read).toList();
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
    default List<String> streams(Values values) {
        return outputs(values).stream().map(OutputStreamRow::name).distinct().toList();
    }

    @Override
    default boolean isDirect(String stream, Values values) {
        return outputs(values).stream().anyMatch(row -> row.name().equals(stream) && row.direct());
    }

    /** Isobar cannot know what state it keeps, so it gets no spare tasks. */
    @Override
    default Scaling scaling() {
        return Scaling.PARTITIONED;
    }

    @Override
    default String code(Schema input, Values values, Code code) {
        throw new UnsupportedOperationException(about().name() + " is a whole Storm component, with no step to host");
    }
}
