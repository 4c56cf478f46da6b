package dev.isobar.model.own;

import dev.isobar.model.declaration.Property;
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
                        + " Any other exception rejects the record. It must give a replayed record the same results.");
    }

    @Override
    public String api() {
        return "Step";
    }

    @Override
    public List<Property> particulars() {
        return List.of(streamTable());
    }

    @Override
    public Scaling scaling() {
        return Scaling.STATELESS;
    }
}
