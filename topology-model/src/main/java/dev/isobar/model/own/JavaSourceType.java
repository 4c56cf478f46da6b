package dev.isobar.model.own;

import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The user's own {@code Source}. */
public final class JavaSourceType extends DeclaredType implements HostedType {
    private static final String NONE = "none";

    public static final Property POSITIONS = Property.choice(
            "positions",
            "Positions",
            List.of("numbered", "splits", NONE),
            "How it finds a record again: by its number in one sequence, or by its position in a split such as a partition."
                    + " With none, a crash loses the records that are under way.");
    public static final Property FINITE = Property.optional(
            "finite", "Finite", Kind.FLAG, "Its input comes to an end, which closes all windows and ends the run.");

    private static final Caveat NO_POSITIONS = new Caveat(
            "A crash loses records",
            "Its records have no positions, so those that are under way when its worker dies are not read again.");

    public static final JavaSourceType TYPE = new JavaSourceType();

    private JavaSourceType() {
        super(
                "java-source",
                "Java source",
                Role.SOURCE,
                "fth-code",
                "Your Source, read exactly once",
                "A class that implements dev.isobar.api.Source. Isobar replays what fails, checkpoints its positions, and"
                        + " tells it where to go on after a crash or a redeploy.",
                HostedType.propertiesWith(OutputStreamRow.UNDIRECTED_TABLE, POSITIONS, FINITE));
    }

    @Override
    public List<String> adapterArguments(Schema input, Values values, Code code) {
        return List.of(
                OutputStreamRow.code(outputs(values), code),
                code.builtIn("api.Source") + ".Positions." + values.enumConstant(POSITIONS));
    }

    @Override
    public boolean hasPositions(Values values) {
        return !values.text(POSITIONS).equals(NONE);
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return Optional.of(NO_POSITIONS).filter(unused -> !hasPositions(values));
    }

    @Override
    public boolean isFinite(Values values) {
        return values.flag(FINITE);
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("kind of positions", values.text(POSITIONS));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        HostedType.super.check(input, values, fault);
        if (outputs(values).isEmpty()) {
            fault.accept(streamTable(), "Add the default stream, with the fields of its records");
        }
    }
}
