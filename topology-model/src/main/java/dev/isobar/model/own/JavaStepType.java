package dev.isobar.model.own;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.FieldType;
import java.util.List;

/** The user's own {@code Step}. */
public enum JavaStepType implements HostedType {
    TYPE;

    @Override
    public About about() {
        return new About(
                "java-step",
                "Java step",
                Role.STEP,
                "fth-code",
                "Your Step, from a row to rows",
                "A class that implements dev.isobar.api.Step. An IOException is an outage, and the record is tried again."
                        + " Any other exception rejects the record. Before a stateful step its results are checkpointed,"
                        + " so a replay gets the same ones, unless it emits a field of the type object.");
    }

    @Override
    public List<Property> specificProperties() {
        return List.of(streamTable());
    }

    /** Its results are recorded for replays, unless a field is an arbitrary object, which a checkpoint cannot hold. */
    @Override
    public boolean answersCanChange(Values values) {
        return outputs(values).stream()
                .flatMap(stream -> stream.schema().fields().stream())
                .noneMatch(field -> field.type() == FieldType.OBJECT);
    }

    @Override
    public Scaling scaling() {
        return Scaling.STATELESS;
    }
}
