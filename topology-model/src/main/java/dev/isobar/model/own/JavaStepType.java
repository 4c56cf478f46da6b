package dev.isobar.model.own;

import dev.isobar.api.Type;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Values;

/** The user's own {@code Step}. */
public final class JavaStepType extends DeclaredType implements HostedType {
    public static final JavaStepType TYPE = new JavaStepType();

    private JavaStepType() {
        super(
                "java-step",
                "Java step",
                Role.STEP,
                "fth-code",
                "Your Step, from a row to rows",
                "A class that implements dev.isobar.api.Step. An IOException is an outage, and the record is tried again."
                        + " Any other exception rejects the record. In a topology with checkpoints its results are checkpointed,"
                        + " so a replay gets the same ones, unless it emits a field of the type object.",
                HostedType.propertiesWith(OutputStreamRow.UNDIRECTED_TABLE));
    }

    /** Its results are recorded for replays, unless a field is an arbitrary object, which a checkpoint cannot hold. */
    @Override
    public boolean answersCanChange(Values values) {
        return outputs(values).stream().noneMatch(stream -> stream.schema().contains(Type.Kind.OBJECT));
    }

    @Override
    public Scaling scaling() {
        return Scaling.STATELESS;
    }
}
